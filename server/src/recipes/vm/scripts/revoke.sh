#!/bin/bash
# Makes the VM pool refuse tokens. It is for root alone.
# Usage: revoke-tokens guest|flock|reader    all of that kind that have been made so far
#        revoke-tokens ID                    the one that condor_token_list shows with this "jti"
set -eu
export PATH=/usr/sbin:/usr/bin:/sbin:/bin
# shellcheck source=/dev/null
source "$(dirname "$(realpath "$0")")/vm-pool-settings"
list=/etc/condor/config.d/99-poolkeeper-vm-revoked.conf

refuse() {
  echo "$1" >&2
  exit 2
}

((EUID == 0)) || refuse "Run this as root."
if (($# == 1)) && [[ $1 =~ ^(guest|flock|reader)$ ]]; then
  revoked="(sub =?= \"$1@${trust_domain:?}\" && iat <= $(date +%s))"
elif (($# == 1)) && [[ $1 =~ ^[0-9a-f]{32}$ ]]; then
  revoked="jti =?= \"$1\""
else
  refuse "Give guest, flock, reader, or one token's id of 32 hexadecimal digits."
fi

umask 022
echo "SEC_TOKEN_REVOCATION_EXPR = \$(SEC_TOKEN_REVOCATION_EXPR:false) || $revoked" >>"$list"
if [[ $(condor_config_val -subsystem collector SEC_TOKEN_REVOCATION_EXPR) != *"$revoked"* ]]; then
  echo "HTCondor does not read $list, or a later file overrides it. Nothing is revoked." >&2
  exit 1
fi
# Tokens are dated in whole seconds, and the next one must be good.
sleep 1
# A token is checked only as a session begins, and a restart ends them all.
condor_restart -daemon collector
