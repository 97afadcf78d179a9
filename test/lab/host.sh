# The first process of a host: it moves into a throw-away copy of the Debian root, and stays to reap orphans.
set -eu
debian=$1 name=$2 own=$3 shared=$4

read -r pid _ </proc/self/stat
umask 022

scratch=$own/scratch
mkdir "$scratch"
mount -t tmpfs scratch "$scratch"
cd "$scratch"
mkdir upper work root
ln -s "$debian" lower # An overlay's options cannot hold every path.
mount -t overlay root -o lowerdir=lower,upperdir=upper,workdir=work root
cd root

cp -R "$own/etc/." etc
cat etc/passwd.lab >>etc/passwd
cat etc/group.lab >>etc/group
ln -sf "$own/condor_config" etc/condor/condor_config
for folder in "$own" "$shared"; do
  mkdir -p "./$folder"
  mount --bind "$folder" "./$folder"
done

mount -t proc proc proc
mount -t sysfs -o ro sysfs sys
mount -t tmpfs -o mode=755 dev dev
for device in null zero full random urandom tty; do
  touch "dev/$device"
  mount --bind "/dev/$device" "dev/$device"
done
mkdir dev/pts
mkdir -m 1777 dev/shm
mount -t devpts -o newinstance,ptmxmode=666 devpts dev/pts
ln -s pts/ptmx dev/ptmx
ln -s /proc/self/fd dev/fd
ln -s fd/0 dev/stdin
ln -s fd/1 dev/stdout
ln -s fd/2 dev/stderr

pivot_root . mnt
cd /
hash -r
umount --lazy mnt

hostname "$name"
ip link set lo up
echo "ready $pid"
sleep infinity &
wait
