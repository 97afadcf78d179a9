# shellcheck shell=bash disable=SC2034
# What the scripts in this folder share. Written by Poolkeeper, version 1.

# A pilot's exit status says why it ended. Poolkeeper reads it from the job's history.
readonly RETIRED=0 REFUSED=64 NO_SLOT=65 NO_PRIVILEGE=66 NO_SLURM=67 NO_CONTROLLER=68 NO_SLURMD=69 BAD_NODE=70
readonly LOST_CONTROLLER=71 OUT_OF_TIME=72 UNCONFINED=73 EVICTED=75

# The recipe's answers.
declare guest account form slurm_conf slurm_path known_features first_port last_port
# shellcheck source=/dev/null
source "${BASH_SOURCE[0]%/*}/settings"
export PATH=$slurm_path:/usr/sbin:/usr/bin:/sbin:/bin LC_ALL=C

say() {
  printf '%s\n' "$*" >&2
}

# quit STATUS WORDS...
quit() {
  say "${@:2}"
  exit "$1"
}

is_count() {
  [[ $1 =~ ^(0|[1-9][0-9]{0,8})$ ]]
}
