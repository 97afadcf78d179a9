# ETC VAR PATIENCE. Runs HTCondor until the guest has nothing left to do. The machine powers off when this ends.
set -u
export CONDOR_CONFIG="$1/condor_config"
logs=$2/log
joined=$2/joined
patience=$3
master=

# By the uptime, since a guest's clock may be set while it runs.
seconds() {
  read -r now _ </proc/uptime
  now=${now%.*}
}

has_time() {
  seconds
  [ "$now" -lt "$deadline" ]
}

# The collector registers only those whose token it accepts. The logs are rotated, so a file remembers.
has_joined() {
  [ -e "$joined" ] && return
  grep -qs 'registered with CCB server' "$logs"/*Log || return
  : >"$joined"
  echo "poolkeeper: joined the pool as $(hostname)"
}

# A fast shutdown gives the jobs back to their schedds and takes the slots out of the collector.
stop_master() {
  [ -n "$master" ] && kill -QUIT "$master" 2>/dev/null && wait "$master"
}

# Unlike a plain sleep, this lets a signal in.
pause() {
  sleep "$1" &
  wait $!
}

give_up() {
  grep -hsE 'ERROR|[Ff]ailed|DENIED' "$logs"/*Log | tail -n 5
  echo "poolkeeper: $1 within $patience s, so the guest powers off"
  stop_master
  exit 1
}

trap 'echo "poolkeeper: told to stop"; stop_master; exit 0' TERM INT
seconds
deadline=$((now + patience))
rm -f "$joined" "$logs"/*Log

# HTCondor keeps the address that it starts with, and stalls for minutes on a host name that does not resolve.
until address=$(ip -4 -oneline address show scope global) && [ -n "$address" ]; do
  has_time || give_up "no network address came"
  pause 1
done
address=${address#*inet }
echo "${address%%[/ ]*} $(hostname)" >>/etc/hosts

# In QEMU's user networking the gateway's address is the host's loopback. Routing through it is not affected.
if [ "${address%% *}" = 10.0.2.15/24 ]; then
  nobody=$(id -u nobody)
  ip rule add to 10.0.2.2 uidrange "$nobody-$nobody" prohibit
fi

# An idle startd ends the master. Before the guest has joined that is too soon, since the controller must see it fail.
until has_joined; do
  has_time || give_up "the pool was not joined"
  if ! kill -0 "$master" 2>/dev/null; then
    condor_master -f &
    master=$!
  fi
  pause 3
done
wait "$master"
echo "poolkeeper: HTCondor has ended, so the guest powers off"
