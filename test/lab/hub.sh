# The first process of a lab's outer namespaces: a bridge with no uplink. When it ends, the kernel ends every host.
set -eu

ip link add lab type bridge
ip link set lab up

# /proc is still the machine's, so this is the id by which the machine knows this process.
read -r pid _ </proc/self/stat
echo "ready $pid"
sleep infinity &
wait
