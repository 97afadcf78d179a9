#!/bin/bash
# The HTCondor job, which has no privilege. It starts a Slurm node, and tells it what HTCondor wants of the slot.
# Usage: pilot IDLE-SECONDS ACCEPT-SECONDS LIFE-SECONDS [FEATURE...]
set -u
here=${0%/*}
# shellcheck source=common.sh
source "$here/common"

scratch=${_CONDOR_SCRATCH_DIR:-}
[[ -d $scratch ]] || quit "$NO_SLOT" "This runs only as an HTCondor job. Poolkeeper's controller submits it."
# Standard error is a file in the scratch folder, where condor_tail finds it.
readonly log=/proc/$$/fd/2 orders=$scratch/pilot.orders

# attribute FILE NAME
attribute() {
  sed -n "s/^$2 = \"\?\([^\"]*\)\"\?\$/\1/Ip" "$1" 2>/dev/null
}

start_shared() {
  exec sudo -n "$here/helper" run "$@"
}

# With no privilege to protect, the slot's files can be believed.
start_single_user() {
  local slot=$_CONDOR_MACHINE_AD job=$_CONDOR_JOB_AD gpus
  local confine=(unshare --user --map-current-user --pid --fork --kill-child --mount-proc)
  # Slurm's steps leave their parents and wipe their environment. Only a namespace or a cgroup keeps hold of them.
  if ! "${confine[@]}" true 2>/dev/null; then
    grep -q 'slot[0-9]' /proc/self/cgroup ||
      quit "$UNCONFINED" "On $HOSTNAME users may not make namespaces, and HTCondor gives jobs no cgroup."
    confine=()
  fi
  gpus=$(attribute "$slot" AssignedGPUs)
  exec "${confine[@]}" "$here/node" "$scratch" "$guest-$(attribute "$job" ClusterId)x$(attribute "$job" ProcId)" \
    "$(attribute "$slot" Cpus)" "$(attribute "$slot" Memory)" "${gpus// /}" "$@"
}

# The scratch folder goes with the job, but its ad stays in the history.
record() {
  "$chirp" set_job_attr_delayed "$1" "$2" >/dev/null 2>&1
}
chirp=$(PATH=$PATH:${_CONDOR_BIN:-/usr/bin} condor_config_val LIBEXEC 2>/dev/null)/condor_chirp

# A pipe, since a job may not signal root. If this process is killed, the node sees the pipe close.
mkfifo -m 600 "$orders" || exit "$NO_SLOT"
exec 3<>"$orders"
trap 'echo evict >&3' TERM INT HUP
if [[ $form == shared ]]; then start_shared "$@"; else start_single_user "$@"; fi <"$orders" 3>&- >&2 &
node=$!

# Not kill -0 or /proc, which may both be closed to a process of root's.
node_runs() {
  [[ $(jobs -rp) ]]
}

# A graceful drain or shutdown sends no signal until the retirement time is over. It shows only in this file.
update=$scratch/.update.ad
# STARTER_NESTED_SCRATCH, the default from HTCondor 25.4, keeps it beside the scratch folder.
if [[ $scratch == */scratch ]]; then update=${scratch%/*}/htcondor/.update.ad; fi
while node_runs; do
  if grep -Eqsix 'Draining = true|Activity = "Retiring"' "$update"; then
    echo retire >&3
    break
  fi
  sleep 1
done

# A signal ends the first wait early.
while node_runs; do wait "$node"; done
wait "$node"
status=$?

words=$(tail -n 1 "$log" | tr -cd '[:print:]' | tr '"\134' "'/" | cut -c 1-400)
if ((status == 1)) && grep -q '^sudo: ' "$log"; then
  status=$NO_PRIVILEGE
  words=$(grep -m 1 '^sudo: ' "$log" | tr '"\134' "'/")
fi
record ChirpPilotWords "\"$words\""
record ChirpPilotStatus "$status"
exit "$status"
