#!/usr/bin/env -S -i /bin/bash -p
# shellcheck shell=bash
# The one program that the pilots' account may run as root. It takes nothing on trust from its caller: not the
# environment, no file in the job's folder, and neither the node's name nor its size, which it asks of the startd.
# Usage: helper run IDLE-SECONDS ACCEPT-SECONDS LIFE-SECONDS [FEATURE...]    on an execute node, in a pilot
#        helper drain|down|delete NODE REASON                                on the host of Slurm's tools
set -u
here=$(/usr/bin/dirname "$(/usr/bin/realpath "$0")")
# shellcheck source=common.sh
source "$here/common"
cd / || exit
umask 022

# status_of PID FIELD: the field's first value, which for Uid is the real user.
status_of() {
  sed -n "s/^$2:\s*\([0-9]*\).*/\1/p" "/proc/$1/status"
}

# A user can give a process any name, but cannot make it root's.
is_daemon() {
  [[ $(status_of "$1" Uid) == 0 && $(readlink "/proc/$1/exe") =~ /$2(\ \(deleted\))?$ ]]
}

# The starter of the slot that this runs in. A job in the local universe has a starter too, but no startd.
find_starter() {
  local pid=$$ parent
  while parent=$(status_of "$pid" PPid) && ((parent > 0)); do
    if is_daemon "$pid" condor_starter && is_daemon "$parent" condor_startd; then
      echo "$pid"
      return
    fi
    pid=$parent
  done
  return 1
}

# Runs a program with an empty environment and the host's own mounts. The job's /tmp is private, and the job's to fill.
as_host() {
  exec env -i PATH="$PATH" nsenter --mount="/proc/$starter/ns/mnt" --wd=/ "$@"
}

# Prints attributes of the starter's slot, with tabs between them.
ask_startd() {
  local slot config address
  slot=$(tr '\0' '\n' <"/proc/$starter/cmdline" | sed -n '/^-a$/{n;p;q}')
  config=$(tr '\0' '\n' <"/proc/$starter/environ" | grep -m 1 '^CONDOR_CONFIG=')
  local tool=(env ${config:+"$config"} PATH="$PATH:$(dirname "$(readlink "/proc/$starter/exe")")/../bin" timeout 60)
  address=$(head -n 1 "$(as_host "${tool[@]}" condor_config_val STARTD_ADDRESS_FILE)") || return
  # The starter on a machine with only one slot is not told its name.
  (as_host "${tool[@]}" condor_status -direct "$address" -af:t "$@" \
    -constraint "JobId =!= undefined && (\"$slot\" == \"\" || splitSlotName(Name)[0] == \"$slot\")")
}

run() {
  [[ -x $here/node ]] || quit "$REFUSED" "This host is not set up to run pilots of $guest."
  starter=$(find_starter) ||
    quit "$NO_SLOT" "No condor_starter is above this process. It must be a job, and USE_PID_NAMESPACES must be off."

  local slot
  IFS=$'\t' read -ra slot < <(ask_startd JobId 'splitUserName(RemoteUser)[0]' Cpus Memory 'AssignedGPUs ?: "none"')
  [[ ${slot[0]:-} =~ ^[0-9]+\.[0-9]+$ ]] ||
    quit "$NO_SLOT" "The startd did not describe this slot. Root must be allowed to run condor_status -direct here."
  [[ ${slot[1]} == "$account" ]] || quit "$REFUSED" "This slot runs a job of ${slot[1]}, not of $account."
  local gpus=${slot[4]// /}

  # When the first process of a PID namespace ends, however it ends, the kernel kills all the others.
  as_host unshare --pid --fork --kill-child --mount-proc --propagation slave \
    "$here/node" /run/poolkeeper-slurm "$guest-${slot[0]/./x}" "${slot[2]}" "${slot[3]}" "${gpus#none}" "$@"
}

administer() {
  [[ -x $here/admin ]] || quit "$REFUSED" "Nodes of $guest are changed only on the host of Slurm's tools."
  if find_starter >/dev/null; then quit "$REFUSED" "A job in a slot may not change nodes."; fi
  exec env -i "$here/admin" "$@"
}

((EUID == 0)) || quit "$NO_PRIVILEGE" "Run this through sudo."
case ${1:-} in
  run) run "${@:2}" ;;
  drain | down | delete) administer "$@" ;;
  *) quit "$REFUSED" "The first argument must be run, drain, down or delete." ;;
esac
