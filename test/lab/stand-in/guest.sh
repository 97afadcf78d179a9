#!/bin/bash
# In a guest's place: the first process of its own namespaces. It runs the seed's script while its QEMU has power.
set -eu
folder=$1
for own in /etc/poolkeeper-guest /var/lib/poolkeeper-guest /usr/local/sbin; do
  mkdir -p "$own"
  mount -t tmpfs -o mode=755 guest "$own"
done
cp /etc/hosts /etc/poolkeeper-guest/hosts
mount --bind /etc/poolkeeper-guest/hosts /etc/hosts
printf '#!/bin/sh\nrm -f "%s/power"\n' "$folder" >/usr/local/sbin/poweroff
chmod 755 /usr/local/sbin/poweroff
# The guests share one network and one kernel.
printf '%s\n' 'USE_SHARED_PORT = false' 'BASE_CGROUP =' 'MOUNT_UNDER_SCRATCH =' 'SINGULARITY =' \
  'DISCARD_SESSION_KEYRING_ON_STARTUP = false' >/etc/poolkeeper-guest/site.conf

env -i PATH=/usr/local/sbin:/usr/bin sh "$folder/user-data" &
while [[ -e $folder/power ]]; do sleep 0.3; done
# Its one child is the supervisor, which the power button would stop.
kill $(ps -o pid= --ppid $!) 2>/dev/null || true
wait
