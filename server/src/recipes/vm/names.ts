/** What hosts, guests and VM jobs know each other by. Installed files and running guests hold these, so none may change. */

/** In a host's ad: the full path of qemu-system-x86_64. */
export const QEMU_PATH = "PoolkeeperQemu";
/** In a host's ad: "kvm", "whpx", or "tcg" where it can only emulate. */
export const QEMU_ACCELERATOR = "PoolkeeperQemuAccelerator";

/** In a VM job's ad and in its guest's slots: the guest's unique name. */
export const GUEST_NAME = "PoolkeeperGuest";
/** In a guest's slots: the name of its fleet. */
export const GUEST_FLEET = "PoolkeeperFleet";

/** Whom a guest's token stands for, before the VM pool's trust domain. */
export const GUEST_USER = "guest";

/** On the VM pool's manager, through `sudo -n`. Given a count and a lifetime in seconds, it prints a token a line. */
export const MINT_SCRIPT = "/usr/local/libexec/poolkeeper/mint-guest-tokens";

/** In the ad of every VM job, of a fleet or not: "qemu", "vm" or "vmware". */
export const LAUNCHER = "PoolkeeperLauncher";
/** In a VM job's ad: the guest's memory in MiB, which is less than the job asks for. */
export const GUEST_MEMORY = "PoolkeeperGuestMemory";
/** In a VM job's ad: when its guest's token expires, in seconds since 1970. */
export const TOKEN_EXPIRES = "PoolkeeperTokenExpires";
/** In a VM job's ad: the id of the request that it was submitted for, if any. */
export const GUEST_REQUEST = "PoolkeeperRequest";
