#!/bin/sh
# Runs one guest under QEMU, as an HTCondor job. Written by Poolkeeper; launch.ps1 is the same for Windows.
# Usage: IMAGE qcow2|raw CORES MIB nat|none accelerate|emulate SECONDS_TO_POWER_OFF [SEED]
# The guest's console goes to standard output.
set -u
umask 077
# A job's environment is nearly empty.
export PATH="${PATH:-/usr/bin}:/usr/bin:/bin" LC_ALL=C

# vm-job.ts reads these back.
OFF=0 CANNOT_START=64 NO_QEMU=65 NO_HYPERVISOR=66 QEMU_FAILED=67 RESET=68 QEMU_ENDED=69 EVICTED=75 KILLED=76
# A guest that is still booting misses the power button.
PRESS_EVERY=5

evicted=
trap 'evicted=yes' TERM INT HUP

# The scratch folder goes with the job, but its ad stays in the history.
finish() {
  words=$(printf %s "$2" | tr '"\134' "'/" | tr -cd ' -~' | tr -d '$' | cut -c 1-400)
  echo "Status $1. $words" >&2
  record ChirpVmWords "\"$words\""
  record ChirpVmStatus "$1"
  exit "$1"
}

# A job is told where HTCondor's programs are, but not where its configuration is.
record() {
  bin=${_CONDOR_BIN:-/usr/bin}
  PATH=$bin:$bin/../libexec/condor:$bin/../libexec:$bin/../lib/condor/libexec CONDOR_CONFIG=ONLY_ENV \
    condor_chirp set_job_attr_delayed "$1" "$2" >/dev/null 2>&1
}

advertised() {
  sed -n "s/^$1 = \"\(.*\)\"\$/\1/Ip" "${_CONDOR_MACHINE_AD:-.machine.ad}" 2>/dev/null
}

# What Poolkeeper's script in the guest said last, else the console's last line.
last_words() {
  tail -c 1000000 console.txt | tr -d '\r\000' | awk '
    /[[:alnum:]]/ { last = $0 }
    match($0, /poolkeeper: /) { own = substr($0, RSTART + RLENGTH) }
    END { print own != "" ? own : last }'
}

[ $# -ge 7 ] || finish $CANNOT_START "It needs seven arguments, and got $#."
image=$1 format=$2 cores=$3 memory=$4 network=$5 mode=$6 patience=$7 seed=${8:-}

for file in "$image" ${seed:+"$seed"}; do
  # A path or a link could lead to the original, which all guests share.
  if [ "$file" != "${file##*/}" ] || [ -L "./$file" ] || [ ! -f "./$file" ] || ! chmod 600 "./$file"; then
    finish $CANNOT_START "No copy of $file was transferred to the scratch folder."
  fi
done

qemu=$(advertised PoolkeeperQemu)
if [ ! -f "$qemu" ] || [ ! -x "$qemu" ]; then
  finish $NO_QEMU "PoolkeeperQemu is '$qemu', which is no program. Install QEMU, or correct the host's configuration."
fi

if [ "$(advertised PoolkeeperQemuAccelerator)" = kvm ]; then
  set -- -cpu max -accel kvm
elif [ "$mode" = emulate ]; then
  # The least that is x86-64-v2, which some distributions need.
  set -- -cpu qemu64,+ssse3,+sse4.1,+sse4.2,+popcnt
else
  finish $NO_HYPERVISOR "The host does not advertise KVM, and emulation was not asked for."
fi
if [ "$mode" = emulate ]; then set -- "$@" -accel tcg,tb-size=128; fi
if [ "$network" = nat ]; then set -- "$@" -nic user,model=virtio-net-pci,ipv6=off; else set -- "$@" -nic none; fi
# By default a full disk pauses the guest, and a disk that does not boot leaves it in the BIOS, both for ever.
set -- "$@" -drive "file=$image,format=$format,if=virtio,werror=report" -boot order=c,reboot-timeout=0 -no-reboot
if [ -n "$seed" ]; then set -- "$@" -drive "file=$seed,format=raw,if=virtio,readonly=on"; fi
set -- "$qemu" -nodefaults -no-user-config -display none -smp "$cores" -m "$memory" "$@" \
  -device virtio-rng-pci -serial file:console.txt -qmp stdio
# So that QEMU goes even if this script is killed alone.
if setpriv --pdeathsig KILL true 2>/dev/null; then set -- setpriv --pdeathsig KILL "$@"; fi

# QEMU takes its orders from a pipe with no name. Any user of the host could connect to a port.
if ! { : >console.txt && mkfifo control; }; then finish $CANNOT_START "The scratch folder cannot be written."; fi
exec 3<>control
rm control
echo '{"execute":"qmp_capabilities"}' >&3

[ -z "$evicted" ] || finish $EVICTED "Its guest had not started."
"$@" <&3 >events.txt 2>qemu.txt 3>&- &
guest=$!
tail -c +1 -f -s 0.2 --pid=$guest console.txt 3>&- &
relay=$!

# Seconds are counted, since the clock runs on while the job is suspended.
waited=0
while kill -0 $guest 2>/dev/null; do
  if [ -n "$evicted" ]; then
    if [ $waited -ge "$patience" ]; then
      kill -KILL $guest
      evicted=killed
      break
    fi
    if [ $((waited % PRESS_EVERY)) -eq 0 ]; then echo '{"execute":"system_powerdown"}' >&3; fi
    waited=$((waited + 1))
  fi
  sleep 1
done
trap '' TERM INT HUP
wait $guest
status=$?
wait $relay
cat qemu.txt >&2

[ "$evicted" != killed ] || finish $KILLED "$(last_words)"
[ -z "$evicted" ] || finish $EVICTED "$(last_words)"
complaint=$(grep -v 'warning: ' qemu.txt | tail -n 3 | tr '\n' ' ')
if [ $status -gt 128 ]; then finish $QEMU_FAILED "It died of signal $((status - 128)). $complaint"; fi
if [ $status -ne 0 ]; then
  if [ "$mode" != emulate ] && grep -q 'failed to initialize kvm' qemu.txt; then finish $NO_HYPERVISOR "$complaint"; fi
  finish $QEMU_FAILED "$complaint"
fi
# QEMU exits 0 however the guest went.
if grep -q '"reason": "host-' events.txt; then finish $QEMU_ENDED "$complaint"; fi
if grep -Eq '"reason": "guest-(reset|panic)"' events.txt; then finish $RESET "$(last_words)"; fi
finish $OFF "$(last_words)"
