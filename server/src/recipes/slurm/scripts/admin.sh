#!/bin/bash
# Changes one pilot's node for the controller. It belongs on the host of Slurm's tools, and on no execute node.
# Usage: admin drain|down|delete NODE REASON
set -u
# shellcheck source=common.sh
source "${0%/*}/common"
export SLURM_CONF=$slurm_conf

(($# == 3)) || quit "$REFUSED" "Give a verb, a node and a reason."
verb=$1 node=$2 reason=$3
# scontrol would also take a list, a range or ALL.
[[ $node =~ ^$guest-[0-9]+x[0-9]+$ ]] || quit "$REFUSED" "That is not the name of a pilot of $guest."
[[ $reason =~ ^[[:print:]]{1,200}$ ]] || quit "$REFUSED" "Give a reason of 1 to 200 printable ASCII characters."

case $verb in
  drain | down) exec scontrol update "nodename=$node" "state=$verb" "reason=$reason" ;;
  delete) exec scontrol delete "nodename=$node" ;;
  *) quit "$REFUSED" "The verb must be drain, down or delete." ;;
esac
