#!/bin/sh
# Stands in for `systemctl --user`, since the lab's hosts have no cgroups for a real systemd. It knows one unit.
set -eu
state=$HOME/.stand-in
mkdir -p "$state"
[ "$1" = --user ]
for unit; do :; done

running() { [ -e "$state/pid" ] && kill -0 "$(cat "$state/pid")" 2>/dev/null; }
stop() {
  if running; then kill "$(cat "$state/pid")"; fi
  while running; do sleep 0.1; done
}

# The real one makes and removes the links.
export SYSTEMD_OFFLINE=1
case $2 in
  daemon-reload) ;;
  enable) /usr/bin/systemctl --user --no-reload enable "$unit" ;;
  disable) /usr/bin/systemctl --user --no-reload disable "$unit" && stop ;;
  restart)
    stop
    command=$(sed -n "s|%h|$HOME|; s/^ExecStart=//p" "$HOME/.config/systemd/user/$unit")
    env -i setsid sh -c "echo \$\$ >'$state/pid'; exec $command" </dev/null >/dev/null 2>&1 &
    # Until it has a session of its own, it would end with the login.
    until running; do sleep 0.1; done
    ;;
  show) if running; then echo active; else echo inactive; fi ;;
  *) exit 1 ;;
esac
