#!/usr/bin/env -S -i /bin/bash -p
# shellcheck shell=bash
# The one program that the fleet's account may run as root. It takes two numbers from its caller, and nothing else.
# Usage: mint-guest-tokens COUNT SECONDS
set -eu
export PATH=/usr/sbin:/usr/bin:/sbin:/bin
cd /
# shellcheck source=/dev/null
source "$(dirname "$(realpath "$0")")/vm-pool-settings"

refuse() {
  echo "$1" >&2
  exit 2
}

# So few digits cannot overflow. HTCondor would take a negative lifetime as none.
is_up_to() {
  [[ $1 =~ ^[123456789][0123456789]{0,8}$ ]] && (($1 <= $2))
}

((EUID == 0)) || refuse "Run this through sudo."
(($# == 2)) || refuse "Give a count, and a lifetime in seconds."
is_up_to "$1" "${most_tokens:?}" ||
  refuse "Give a count from 1 to $most_tokens. For more, run the recipe vm-pool with a larger batch."
is_up_to "$2" "${most_seconds:?}" ||
  refuse "Give a lifetime from 1 to $most_seconds seconds. For longer, run the recipe vm-pool with more token hours."

for ((minted = 0; minted < $1; minted++)); do
  condor_token_create -key POOL -identity "${guest_user:?}@${trust_domain:?}" -lifetime "$2" \
    -authz ADVERTISE_STARTD -authz ADVERTISE_MASTER </dev/null
done
