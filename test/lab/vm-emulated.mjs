/** VM hosts with real QEMU and libvirt, for both launchers. Both emulate, so the machine needs no KVM. */
import { join } from "node:path";
import { output } from "../setup/command.mjs";
import { ensureGuestImage } from "../setup/guest-image.mjs";
import { installFiles } from "./product.mjs";

const PACKAGES = [
  ...["qemu-system-x86", "qemu-utils", "condor-vm-gahp"],
  ...["libvirt-daemon-system", "libvirt-clients", "dnsmasq-base", "nftables"],
];

const XML_SCRIPT = {
  machine: "vm-hosts",
  path: "/usr/local/libexec/emulated-domain",
  mode: 0o755,
  text: `#!/bin/sh
# HTCondor's own domain, without KVM.
awk -f /usr/libexec/condor/libvirt_simple_script.awk | sed -e "s/<domain type='kvm'/<domain type='qemu'/" -e "s/<cpu mode='host-passthrough'[^>]*>//"
`,
};

// HTCondor only checks that it can open /dev/kvm. This /dev is the host's own, and has no cgroups beside it.
const START_LIBVIRT = `
touch /dev/kvm
mkdir /dev/net
mknod -m 666 /dev/net/tun c 10 200
printf '%s\\n' 'cgroup_controllers = [ ]' 'namespaces = [ ]' 'security_driver = "none"' >>/etc/libvirt/qemu.conf
virtlogd --daemon
libvirtd --daemon
`;

export async function emulatedHosts() {
  const image = await ensureGuestImage();
  return {
    packages: PACKAGES,
    config: [`LIBVIRT_XML_SCRIPT = ${XML_SCRIPT.path}`, "VM_STATUS_INTERVAL = 30"],
    answers: async (lab) => ({ image: await shareImage(lab, image, "guest.qcow2") }),
    async prepare(lab, make) {
      const { files, instructions } = make({ image, launcher: "vm", emulate: false });
      const isForHosts = ({ machine }) => machine === "vm-hosts";
      await installFiles(lab, [...files.filter(isForHosts), XML_SCRIPT]);
      const steps = instructions.find(isForHosts).commands.filter((command) => command.includes("virsh"));
      await lab.output("sh", ["-ec", [START_LIBVIRT, ...steps].join("\n")], { host: "vmhost", user: "root" });
    },
  };
}

/** Copies an image to where the access point sees it, and gives that path. */
export async function shareImage(lab, image, name) {
  const path = join(lab.shared, name);
  await output("install", ["-m", "644", image, path]);
  return path;
}
