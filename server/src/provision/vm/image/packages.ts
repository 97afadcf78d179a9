/** The release of Debian, which decides that of HTCondor. */
export const SUITE = "trixie";

/** The generic kernel, since the one for clouds has no driver for the network card of libvirt's stock XML. */
export const PACKAGES = [
  ...["linux-image-amd64", "tiny-initramfs", "grub-pc-bin", "systemd-sysv", "udev", "acpid"],
  ...["dhcpcd-base", "iproute2", "procps", "ca-certificates", "condor"],
];

/** cloud-init reports a failure at each boot if it has no resize2fs. */
export const CLOUD_INIT = ["cloud-init", "e2fsprogs"];
