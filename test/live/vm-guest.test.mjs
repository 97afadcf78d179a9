import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readAds } from "../../server/src/classad/ad-reader";
import { isoVolume } from "../../server/src/provision/vm/guest/iso";
import { seedDisk, userData } from "../../server/src/provision/vm/guest/seed";
import { guestSlot } from "../../server/src/provision/vm/guest/slot";
import { startLab } from "../lab/index.mjs";
import { output } from "../setup/command.mjs";
import { ensureGuestImage } from "../setup/guest-image.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { ensureSystemPackages, findProgram } from "../setup/system.mjs";
import { bootGuest, GUEST_POOL, runPayload, seedFor } from "./vm-guest-support.mjs";

/** What a job sees of the guest. It says "open" of each place where it can read the token. */
const LOOK_AROUND = `echo "user $(id -un)"
echo daemons $(ps -e -o comm= | grep ^condor_ | sort)
for place in /etc/poolkeeper-guest/tokens/guest /dev/disk/by-label/CIDATA; do
  if head -c 1 $place >/dev/null 2>&1; then echo "open $place"; fi
done
grep -rlsD skip 'eyJhbGci[O]' /etc /run /tmp /var/lib/cloud /var/lib/poolkeeper-guest /var/log /proc/[0-9]*/cmdline | sed 's/^/open /'
ip route get 10.0.2.2 >/dev/null 2>&1 || echo "no route to the host"`;

const SEEN = `user nobody
daemons condor_master condor_procd condor_shared_p condor_startd condor_starter
no route to the host
`;

/** Makes our image a site's, whose own HTCondor is up and has a schedd. */
const SITE_SCRIPT = `#!/bin/sh
printf '%s\\n' 'CONDOR_HOST = 127.0.0.1' 'MASTER.DAEMON_LIST = MASTER, SCHEDD' 'START = false' >/etc/condor/config.d/99-site
systemctl unmask condor.service
systemctl start condor.service
until pgrep -x condor_schedd >/dev/null; do sleep 1; done
`;

describe("a guest", { timeout: 30 * 60_000 }, () => {
  let starting;
  beforeAll(() => {
    starting = ensureSystemPackages({ "qemu-system-x86_64": "qemu-system-x86" }).then(() =>
      startLab(GUEST_POOL, { mode: "namespaces" }),
    );
    return starting.catch(() => undefined);
  });
  afterAll(async () => (await starting.catch(() => undefined))?.stop());

  test("has an image with no key, token or identity in it", async (context) => {
    const raw = join((await orSkip(context, starting)).dir, "image.raw");
    await output("qemu-img", ["convert", "-O", "raw", await ensureGuestImage(), raw]);
    const ask = (request) => output(findProgram("debugfs"), ["-R", request, `${raw}?offset=1048576`]);
    const list = async (folder) =>
      [...(await ask(`ls -p ${folder}`)).matchAll(/^(?:\/\d+){4}\/([^.][^/]*)/gm)].map(([, name]) => name);

    expect(await list("/etc")).toContain("machine-id");
    expect(await ask("cat /etc/machine-id")).toBe("");
    expect(await ask("cat /etc/shadow")).toMatch(/^(\S+?:[*!]+:.*\n)+$/);
    expect(await list("/var/lib/systemd")).not.toContain("random-seed");
    for (const folder of ["/etc/condor/passwords.d", "/etc/condor/tokens.d", "/etc/ssl/private"]) {
      expect(await list(folder)).toEqual([]);
    }
  });

  test("joins as guestSlot says, keeps its token from jobs, and powers off when idle", async (context) => {
    const lab = await orSkip(context, starting);
    const seed = await seedFor(lab, "plain", { idleSeconds: 45 });
    const guest = await bootGuest(lab, seed, await ensureGuestImage(), seedDisk(seed), "qemu");

    const [real] = readAds(await guest.joined());
    expect(real.string("Machine")).toMatch(/^plain-[\da-f]{8}$/);
    expect(real.string("MyAddress")).toContain("CCBID");
    const foreseen = guestSlot(seed, seed.fleet);
    expect(real.number("Disk")).toBeGreaterThan(foreseen.number("Disk"));
    expect(real.number("Disk")).toBeLessThan(foreseen.number("Disk") * 1.25);
    const ownToEach = ["Name", "Machine", "FileSystemDomain", "UidDomain", "PoolkeeperGuest", "Disk"];
    const names = foreseen.entries().flatMap(([name]) => (ownToEach.includes(name) ? [] : [name]));
    const literals = (ad) => names.map((name) => [name, ad.string(name) ?? ad.number(name) ?? ad.boolean(name)]);
    expect(literals(real)).toEqual(literals(foreseen));

    expect(await runPayload(lab, seed.name, LOOK_AROUND)).toBe(SEEN);
    await guest.poweredOff();
    expect(guest.screen()).toContain("Power down");
    expect(guest.screen()).not.toContain(seed.token);
    expect(await guest.slots("-af", "Name")).toBe("");
  });

  test("joins through cloud-init in spite of the image's HTCondor, and leaves at the power button", async (context) => {
    const lab = await orSkip(context, starting);
    const seed = await seedFor(lab, "site");
    const disk = isoVolume("CIDATA", { "meta-data": "instance-id: site\n", "user-data": SITE_SCRIPT + userData(seed) });
    const guest = await bootGuest(lab, seed, await ensureGuestImage({ cloudInit: true }), disk, "vm");

    await guest.joined();
    expect(await runPayload(lab, seed.name, LOOK_AROUND)).toBe(SEEN);
    await guest.pressPowerButton();
    await guest.poweredOff();
    expect(guest.screen()).toContain("poolkeeper: told to stop");
    expect(await guest.slots("-af", "Name")).toBe("");
  });

  test("that is refused outstays its idle time, says why, and powers off", async (context) => {
    const lab = await orSkip(context, starting);
    const seed = await seedFor(lab, "refused", { token: "no-token", idleSeconds: 10, joinSeconds: 1 });
    const guest = await bootGuest(lab, seed, await ensureGuestImage(), seedDisk(seed), "vm");

    await guest.poweredOff();
    expect(guest.screen()).toContain("poolkeeper: the pool was not joined within 121 s");
    expect(guest.screen()).toContain("Power down");
  });
});
