import { output } from "../setup/command.mjs";
import { ensureSystemPackages, findProgram } from "../setup/system.mjs";

export const HIDDEN_SUBNET = "192.168.77";
export const HIDDEN_BRIDGE = "hidden";
export const HIDDEN_GATEWAY = `${HIDDEN_SUBNET}.254`;

/**
 * Makes the hub a router that masquerades a second bridge. Hosts on that one can call the others, who have no route
 * back, but for port 9618 if that is `forwarded` to an address. All of it is within the hub's network namespace.
 */
export async function addNatRouter(hub, subnet, forwarded) {
  await ensureSystemPackages({ nft: "nftables" });
  const inHub = (command, lines) =>
    output("nsenter", [`--target=${hub}`, "--net", ...command], { input: `${lines.join("\n")}\n` });
  await inHub(
    [findProgram("ip"), "-batch", "-"],
    [
      `address add ${subnet}.254/24 dev lab`,
      `link add ${HIDDEN_BRIDGE} type bridge`,
      `address add ${HIDDEN_GATEWAY}/24 dev ${HIDDEN_BRIDGE}`,
      `link set ${HIDDEN_BRIDGE} up`,
    ],
  );
  await inHub(["tee", "/proc/sys/net/ipv4/ip_forward"], ["1"]);
  await inHub(
    [findProgram("nft"), "--file", "-"],
    [
      "add table ip lab",
      "add chain ip lab leaving { type nat hook postrouting priority 100; }",
      `add rule ip lab leaving ip saddr ${HIDDEN_SUBNET}.0/24 ip daddr ${subnet}.0/24 masquerade`,
      "add chain ip lab arriving { type nat hook prerouting priority -100; }",
      ...(forwarded
        ? [`add rule ip lab arriving iifname lab ip daddr ${subnet}.254 tcp dport 9618 dnat to ${forwarded}`]
        : []),
    ],
  );
}
