#!/bin/bash
# Starts the single-user form's munged and slurmctld, unless they are running. With "stop", stops them.
set -u
here=$(dirname "$(realpath "$0")")
# shellcheck source=common.sh
source "$here/common"
export SLURM_CONF=$slurm_conf
run=$here/run

if [[ ${1:-} == stop ]]; then
  scontrol shutdown slurmctld
  exec munged --stop --socket="$run/munge"
fi

[[ -f $here/munge.key ]] || quit "$NO_SLURM" "There is no key yet. Run: mungekey --create --keyfile=$here/munge.key"
mkdir -p "$run/state" && chmod 700 "$run" || exit
if ! munge --no-input --socket="$run/munge" >/dev/null 2>&1; then
  # --force, since it wants its socket's folder open to all users.
  munged --force --key-file="$here/munge.key" --socket="$run/munge" --pid-file="$run/munged.pid" \
    --log-file="$run/munged.log" --seed-file="$run/munged.seed" || exit
fi
scontrol ping >/dev/null 2>&1 || slurmctld
