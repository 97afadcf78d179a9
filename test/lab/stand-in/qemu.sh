#!/bin/bash
# In QEMU's place. It hands its seed to the lab, and stays on until the power button, or until its guest powers off.
set -eu
name=$(sed -n 's/^PoolkeeperGuest = "\(.*\)"$/\1/p' "$_CONDOR_JOB_AD")
folder=${0%/*}/${name:-plain-$$}
mkdir -p "$folder"
for argument; do
  [[ ! $argument =~ ^file=([^,]*),.*readonly=on ]] || cp "${BASH_REMATCH[1]}" "$folder/seed"
done

trap 'rm -f "$folder/power"' EXIT
touch "$folder/power"
while [[ -e $folder/power ]]; do
  if read -r -t 0.01 command && [[ $command == *system_powerdown* ]]; then exit; fi
  sleep 0.3
done
