#!/bin/bash
# The life of one Slurm node. The lines "retire" and "evict" on standard input end it, and so does the input's end.
# Usage: node FOLDER NAME CPUS MEMORY GPU,... IDLE-SECONDS ACCEPT-SECONDS LIFE-SECONDS [FEATURE...]
set -u
here=${0%/*}
# shellcheck source=common.sh
source "$here/common"
# shellcheck source=slurmd.sh
source "$here/slurmd-control"
export SLURM_TIME_FORMAT=%s

readonly LONGEST_SECONDS=$((60 * 24 * 3600)) REGISTER_SECONDS=120 PORT_TRIES=5
# A job that slurmctld never hears the end of is run again, so its node waits for this many idle margins.
readonly MARGINS_FOR_A_JOB=4

(($# >= 8)) || quit "$REFUSED" "Give the seconds to stay idle, to accept jobs and to live, and then any features."
work=$1 name=$2 cpus=$3 memory=$4 idle_limit=$6 accept_limit=$7 life_limit=$8
IFS=, read -ra gpus <<<"$5"
shift 8

# The limits and the features come from the job.
for limit in "$idle_limit" "$accept_limit" "$life_limit"; do
  if ! is_count "$limit" || ((limit < 1 || limit > LONGEST_SECONDS)); then
    quit "$REFUSED" "Each time limit must be a whole number of seconds, from 1 to $LONGEST_SECONDS."
  fi
done
for feature in "$@"; do
  [[ $feature =~ ^[[:alnum:]_.-]+$ && " $known_features " == *" $feature "* ]] ||
    quit "$REFUSED" "A feature is not among those of $here/settings: ${known_features:-none}. Run the recipe again."
done
features=$(IFS=, && echo "$*")
if ! is_count "$cpus" || ! is_count "$memory"; then quit "$NO_SLOT" "The slot has no whole number of cores or MiB."; fi

# Short margins need a close watch, and long ones should spare slurmctld.
tick=$((idle_limit < 120 ? 1 : 10))
state='' reason='' allocated='' retiring='' last_busy=$EPOCHSECONDS last_seen=$EPOCHSECONDS last_task=0

ask() {
  timeout 10 scontrol "$@" </dev/null 2>&1
}

set_state() {
  ask update "nodename=$name" "state=$1" "reason=$2" >/dev/null
}

# Sets state to Slurm's words for the node, to GONE if it has no such node, or to AWAY if it does not answer.
look() {
  local record
  record=$(ask show node "$name")
  if [[ $record =~ [[:space:]]State=([^[:space:]]+) ]]; then
    state=${BASH_REMATCH[1]}
    [[ $record =~ Reason=([^[:cntrl:]]*) ]] && reason=${BASH_REMATCH[1]}
    # A short job can come and go between two looks.
    [[ $record =~ LastBusyTime=([0-9]+) ]] && ((BASH_REMATCH[1] > last_busy)) && last_busy=${BASH_REMATCH[1]}
  elif [[ $record == *"Node $name not found"* ]]; then
    state=GONE
  else
    state=AWAY
  fi
  [[ $state == AWAY ]] && return
  last_seen=$EPOCHSECONDS allocated=''
  if [[ $state =~ ALLOCATED|MIXED|COMPLETING ]]; then allocated=yes; fi
}

# By Slurm's last word, since a job can hold a node on which it runs no step just now.
is_busy() {
  [[ $allocated ]] || has_steps
}

# leave STATUS WORDS. Setting the node down requeues any job on it, which killing the job would not.
leave() {
  local try
  if [[ $state != GONE ]] && set_state down "$2"; then
    for ((try = 0; try < 10; try++)); do has_steps && sleep 0.2; done
    stop_slurmd
    for ((try = 0; try < 5; try++)); do
      ask delete "nodename=$name" >/dev/null && break
      sleep 1
    done
  fi
  stop_slurmd
  quit "$@"
}

# Waits for so many seconds, or until the pilot speaks.
listen() {
  local order
  read -r -t "$1" -n 16 order
  case $?:$order in
    0:retire) : "${retiring:=HTCondor wants the slot back.}" ;;
    0:* | 1:*) leave "$EVICTED" "HTCondor evicted the pilot." ;;
  esac
}

register() {
  local tries=1
  ask ping >/dev/null || quit "$NO_CONTROLLER" "slurmctld does not answer $HOSTNAME: $(ask ping | head -n 1)"
  look
  # Registering over an old node keeps its old size and port.
  [[ $state == GONE || $state == AWAY ]] || quit "$BAD_NODE" "Slurm has a node $name already."
  [[ $state == GONE ]] || quit "$NO_CONTROLLER" "slurmctld refuses $HOSTNAME: $(ask show node "$name" | head -n 1)"
  start_slurmd
  while look && [[ $state == GONE ]]; do
    if ! slurmd_runs; then
      # Another pilot may have taken the port first.
      ((tries++ < PORT_TRIES)) || leave "$NO_SLURMD" "slurmd did not start on $HOSTNAME: $(slurmd_complaint)"
      start_slurmd
    fi
    ((SECONDS < REGISTER_SECONDS)) || leave "$NO_SLURMD" "slurmd did not register: $(slurmd_complaint)"
    listen 0.3
  done
  last_busy=$EPOCHSECONDS
  say "$name has registered, with $cpus cores, $memory MiB and ${#gpus[@]} GPUs."
}

# A step whose tasks have ended stays for as long as it cannot report that, so only tasks count as work here.
watch_alone() {
  local silence="slurmctld has not answered for $((EPOCHSECONDS - last_seen)) seconds." why
  if has_tasks || ((last_task < last_seen)); then last_task=$EPOCHSECONDS; fi
  if ! is_busy; then
    why=$retiring
  elif ((EPOCHSECONDS - last_task >= MARGINS_FOR_A_JOB * idle_limit)); then
    why="No task runs, and Slurm may run the node's last jobs again."
  fi
  [[ ${why:-} ]] || return
  stop_slurmd
  quit "$LOST_CONTROLLER" "$silence $why"
}

watch() {
  look
  if is_busy; then last_busy=$EPOCHSECONDS; fi
  slurmd_runs || leave "$NO_SLURMD" "slurmd died on $HOSTNAME: $(slurmd_complaint)"
  ((SECONDS < life_limit)) || leave "$OUT_OF_TIME" "The pilot reached its limit of $life_limit seconds."
  ((SECONDS < accept_limit)) || : "${retiring:=The pilot has taken jobs for $accept_limit seconds.}"
  ((EPOCHSECONDS - last_busy < idle_limit)) || : "${retiring:=The node was idle for $idle_limit seconds.}"

  case $state in
    *INVALID_REG*) leave "$BAD_NODE" "Slurm refused the node: $reason" ;;
    GONE) leave "$RETIRED" "The node was deleted." ;;
    DOWN*NOT_RESPONDING*) leave "$BAD_NODE" "slurmctld cannot reach $HOSTNAME on ports $first_port to $last_port." ;;
    DOWN*) leave "$RETIRED" "The node was set down: $reason" ;;
    # Only once it drains can no job land on it, so only then does idle mean done.
    *DRAIN*) is_busy || leave "$RETIRED" "${retiring:-The node was drained: $reason}" ;;
    AWAY) watch_alone ;;
    *) [[ $retiring ]] && set_state drain "$retiring" && say "$name takes no more jobs. $retiring" ;;
  esac
}

check_release
if [[ $form == shared ]]; then
  # Only this node sees the mount, and it goes when the node does.
  { mkdir -p "$work" && mount -t tmpfs -o mode=755,nosuid,nodev "$name" "$work"; } || exit "$NO_PRIVILEGE"
fi
write_config || quit "$NO_SLURM" "The node's configuration could not be written in $work."
if [[ $form == single-user ]]; then start_munged; fi
trap 'leave "$EVICTED" "HTCondor evicted the pilot."' TERM
trap '' PIPE

register
while :; do
  watch
  listen "$tick"
done
