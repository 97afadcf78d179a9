#!/bin/sh
# One stage of building a guest's image, named by the first argument. It runs as root, in mount and PID namespaces of
# its own, so no mount or process outlives it. The working folder is empty before the first stage.
set -eu
umask 022
export DEBIAN_FRONTEND=noninteractive LC_ALL=C TMPDIR=/tmp PATH="$PATH:/usr/sbin:/usr/bin:/sbin:/bin"

put() {
  mkdir -p "root${1%/*}"
  cat >"root$1"
}

inside() {
  chroot root "$@"
}

# SUITE MIRROR KEYRING
base() {
  debootstrap --variant=minbase --arch=amd64 --keyring="$3" "$1" root "$2" >&2
}

# PACKAGE...
packages() {
  mount -t proc proc root/proc
  # Status 101 tells the packages' scripts to start no service.
  printf '#!/bin/sh\nexit 101\n' | put /usr/sbin/policy-rc.d
  chmod 755 root/usr/sbin/policy-rc.d
  printf 'blacklist %s\n' crc32c_intel cfg80211 i2c_piix4 bochs | put /etc/modprobe.d/guest.conf
  put /etc/tiny-initramfs/tiny-initramfs.conf <<'END'
# The disk and the power button of QEMU and libvirt, not those of the machine that built the image.
AUTO_MODULES=no
MICROCODE=no
INCLUDE_MODULES=virtio_pci,virtio_blk,crc32c_generic,ext4,button,evdev
END
  inside apt-get --yes --quiet --no-install-recommends -o Dpkg::Options::=--force-unsafe-io install "$@" >&2
  inside apt-get clean
  rm root/usr/sbin/policy-rc.d
}

# STARTER, which is seed_unit or cloud_init
configure() {
  mount -t proc proc root/proc
  echo guest | put /etc/hostname
  printf '127.0.0.1 localhost\n127.0.1.1 guest\n' | put /etc/hosts
  : | put /etc/resolv.conf
  put /etc/systemd/system/poolkeeper-dhcp.service <<'END'
[Unit]
Description=DHCP on every network card
DefaultDependencies=no
After=systemd-udev-trigger.service systemd-tmpfiles-setup.service
[Service]
ExecStart=/usr/sbin/dhcpcd --nobackground --quiet --ipv4only --noarp --noipv4ll --nodelay --nohook hostname
Restart=on-failure
[Install]
WantedBy=multi-user.target
END
  # The power button needs neither logind nor D-Bus this way.
  printf 'event=button/power\naction=/usr/bin/systemctl poweroff --no-block\n' | put /etc/acpi/events/power-button
  inside systemctl --quiet enable poolkeeper-dhcp.service acpid.service
  # The seed starts HTCondor. The rest costs seconds under emulation, and a guest has no use for it.
  inside systemctl --quiet mask condor.service getty.target systemd-logind.service systemd-random-seed.service \
    apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer e2scrub_all.timer e2scrub_reap.service fstrim.timer \
    modprobe@.service dev-hugepages.mount sys-kernel-debug.mount sys-kernel-tracing.mount sys-kernel-config.mount \
    sys-fs-fuse-connections.mount systemd-binfmt.service proc-sys-fs-binfmt_misc.automount systemd-pstore.service \
    grub-common.service systemd-journal-flush.service systemd-modules-load.service tmp.mount
  # These only write units for what a guest does not have.
  mkdir -p root/etc/systemd/system-generators
  for generator in debug getty gpt-auto hibernate-resume run ssh system-update sysv tpm2; do
    ln -s /dev/null "root/etc/systemd/system-generators/systemd-$generator-generator"
  done
  # Under emulation udev needs half a minute for every device, and only disks and network cards matter.
  put /etc/systemd/system/systemd-udev-trigger.service.d/guest.conf <<'END'
[Service]
ExecStart=
ExecStart=-udevadm trigger --action=add -s pci -s virtio -s scsi -s block -s net
END
  "$1"
  forget
  # Or every boot would first rebuild the caches of a system that it takes to be newly updated.
  inside ldconfig
  touch root/etc/.updated root/var/.updated
}

# The disk's arrival starts the unit, so there is no race with it, and a guest that has no seed waits for none.
seed_unit() {
  put /etc/udev/rules.d/90-poolkeeper-seed.rules <<'END'
SUBSYSTEM=="block", ENV{ID_FS_LABEL}=="CIDATA", TAG+="systemd", ENV{SYSTEMD_WANTS}+="poolkeeper-seed.service"
END
  put /etc/systemd/system/poolkeeper-seed.service <<'END'
[Unit]
Description=Run the user-data of the seed disk
FailureAction=poweroff
[Service]
Type=oneshot
RemainAfterExit=yes
RuntimeDirectory=poolkeeper-seed
ExecStart=/bin/sh -ec 'mount -t iso9660 -o ro,mode=0400 /dev/disk/by-label/CIDATA /run/poolkeeper-seed; \
  sh /run/poolkeeper-seed/user-data; umount /run/poolkeeper-seed'
StandardOutput=journal+console
END
}

cloud_init() {
  put /etc/cloud/cloud.cfg.d/90-poolkeeper.cfg <<'END'
# The seed disk is the only source, so no metadata address is ever asked.
datasource_list: [ NoCloud ]
network: { config: disabled }
users: []
ssh_genkeytypes: []
END
}

# Whatever would be the same secret, or the same identity, in every guest.
forget() {
  : | put /etc/machine-id
  rm -f root/var/lib/dbus/machine-id root/var/lib/systemd/random-seed root/var/lib/systemd/credential.secret \
    root/etc/ssh/ssh_host_* root/etc/ssl/private/* root/etc/ssl/certs/ssl-cert-snakeoil.pem root/etc/munge/munge.key \
    root/etc/condor/passwords.d/* root/etc/condor/tokens.d/* root/var/lib/dhcpcd/*
  find root/var/lib/apt/lists root/var/cache/apt root/var/log -type f -delete
}

# MEBIBYTES
disk() {
  uuid=$(cat /proc/sys/kernel/random/uuid)
  echo "UUID=$uuid / ext4 rw,noatime 0 0" | put /etc/fstab
  speed='quiet no_timer_check cryptomgr.notests net.ifnames=0 lsm=landlock,yama,apparmor'
  put /boot/grub/grub.cfg <<END
linux /vmlinuz root=UUID=$uuid rootfstype=ext4 rw console=ttyS0 panic=10 $speed
initrd /initrd.img
boot
END
  inside grub-mkimage --format=i386-pc --prefix='(hd0,msdos1)/boot/grub' biosdisk part_msdos ext2 normal linux boot \
    >core.img
  truncate --size="$1M" disk.raw
  echo 'start=2048, type=83, bootable' | sfdisk --quiet disk.raw
  # The boot code ends where the partition table begins, and finds the rest of GRUB in the next sector.
  dd if=root/usr/lib/grub/i386-pc/boot.img of=disk.raw bs=440 count=1 conv=notrunc status=none
  dd if=core.img of=disk.raw bs=512 seek=1 conv=notrunc status=none
  # The file is all zeros already. Left to the guest, writing them would make every host's copy grow.
  mkfs.ext4 -q -F -m 1 -U "$uuid" -d root -E offset=1048576,lazy_itable_init=0 disk.raw "$(($1 - 1))M"
  rm -r root
}

# FILE
compress() {
  qemu-img convert -c -f raw -O qcow2 -o compression_type=zstd disk.raw "$1"
  qemu-img check -q "$1"
}

"$@"
