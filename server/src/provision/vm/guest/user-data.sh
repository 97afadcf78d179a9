# Makes this machine a guest of the pool. It runs once a boot, as root, and the lines above have set its variables.
set -eu
export PATH="$PATH:/usr/sbin:/usr/bin:/sbin:/bin"

# Even after a failure: a guest that does nothing must not keep its host.
trap 'echo "poolkeeper: the guest could not be set up" >&2; poweroff' EXIT

for program in condor_master ip hostname; do
  command -v "$program" >/dev/null || { echo "poolkeeper: this image has no $program" >&2 && exit 1; }
done

# An evicted VM job starts again with the same seed, while the collector may still hold its old slots.
read -r random </proc/sys/kernel/random/uuid
host=$host_prefix-${random%%-*}
hostname "$host"

umask 022
mkdir -p "$etc"
install -d -m 755 "$var"
install -d -m 755 -o condor -g condor "$var/log" "$var/lock" "$var/spool" "$var/execute"
printf '%s' "$config" >"$etc/condor_config"
printf '%s' "$supervisor" >"$etc/supervise"

umask 077
mkdir -p "$etc/tokens"
printf '%s\n' "$token" >"$etc/tokens/guest"
# The token is also on the seed disk, and in cloud-init's copies of this script.
for copy in /dev/disk/by-label/CIDATA /var/lib/cloud; do
  [ ! -e "$copy" ] || { chmod go= "$copy" && chown root:root "$copy"; }
done
umask 022

if [ -d /run/systemd/system ]; then
  # The image may have started an HTCondor of its own.
  [ "$(readlink /etc/systemd/system/condor.service)" = /dev/null ] || systemctl mask --runtime --now condor.service
  cat >/run/systemd/system/poolkeeper-guest.service <<END
[Unit]
Description=HTCondor, as a guest of the pool
# So that at the power button it leaves the pool while there is still a network.
After=network.target network-online.target
SuccessAction=poweroff
FailureAction=poweroff
[Service]
ExecStart=/bin/sh $etc/supervise $etc $var $patience
StandardOutput=journal+console
KillMode=mixed
TimeoutStopSec=60
Delegate=yes
DelegateSubgroup=leaf
LimitNOFILE=32768
TasksMax=infinity
END
  systemctl start --no-block poolkeeper-guest.service
  trap - EXIT
else
  trap poweroff EXIT
  sh "$etc/supervise" "$etc" "$var" "$patience"
fi
