# shellcheck shell=bash
# Starts and stops one slurmd, for the script "node". All its files are in the folder $work.
declare guest form slurm_conf first_port last_port here work name cpus memory features
declare -a gpus

check_release() {
  local release
  release=$(slurmd -V 2>/dev/null) || quit "$NO_SLURM" "slurmd is not installed on $HOSTNAME, or not in $PATH."
  # Earlier releases cannot leave jobs in the slot's cgroup.
  if ! [[ $release =~ ([0-9]+)\.([0-9]+) ]] || ((10#${BASH_REMATCH[1]}${BASH_REMATCH[2]} < 2405)); then
    quit "$NO_SLURM" "$HOSTNAME has $release. Pilots need Slurm 24.05 or later."
  fi
  [[ -r $slurm_conf ]] || quit "$NO_SLURM" "$slurm_conf cannot be read on $HOSTNAME."
}

# The site's configuration, but for what must be this node's own. So the site's other nodes need no change.
write_config() {
  local own=(
    "SlurmdSpoolDir=$work/s" "SlurmdPidFile=$work/slurmd.pid" "SlurmdLogFile=$work/slurmd.log"
    # Slurm's cgroup plugins would move jobs out of the slot's cgroup.
    ProctrackType=proctrack/linuxproc TaskPlugin=task/none JobAcctGatherType=jobacct_gather/linux
    DebugFlags=NO_CONF_HASH "TaskProlog=$here/task-prolog"
  )
  local keys file copy index
  keys=$(IFS='|' && echo "${own[*]%%=*}|PrologFlags")
  local edits=(-e "/^\s*($keys)\s*=/Id")
  if [[ $form == single-user ]]; then edits+=(-e "/^AuthInfo=/s|socket=[^,]*|socket=$work/munge|"); fi

  mkdir "$work/s" "$work/etc" || return
  for file in "${slurm_conf%/*}"/*; do
    copy=$work/etc/${file##*/}
    case ${file##*/} in
      gres.conf | cgroup.conf | slurmdbd.conf) ;;
      *.conf)
        # What only root may read stays so.
        : >"$copy" && chmod --reference="$file" "$copy" && sed -E "${edits[@]}" "$file" >"$copy" || return
        sed -n 's/^\s*TaskProlog\s*=\s*\(\S*\).*/\1/Ip' "$file" >>"$work/etc/site-task-prolog"
        ;;
      *) ln -s "$file" "$copy" ;;
    esac
  done
  export SLURM_CONF=$work/etc/slurm.conf
  printf '\n%s' "${own[@]}" '' >>"$SLURM_CONF"
  echo CgroupPlugin=disabled >"$work/etc/cgroup.conf"

  # Slurm wants a device for each GPU. These stand for the slot's, and task-prolog tells a job which they are.
  echo AutoDetect=off >"$work/etc/gres.conf"
  for index in "${!gpus[@]}"; do
    ln -s /dev/null "$work/etc/gpu$index"
    echo "${gpus[index]#CUDA}" >"$work/etc/name-of-gpu$index"
    echo "Name=gpu File=$work/etc/gpu$index" >>"$work/etc/gres.conf"
  done
}

start_munged() {
  # --force, since it wants its socket's folder open to all users.
  munged --force --key-file="$here/munge.key" --socket="$work/munge" --pid-file="$work/munged.pid" \
    --log-file="$work/munged.log" --seed-file="$work/munged.seed" </dev/null ||
    quit "$NO_SLURM" "munged did not start on $HOSTNAME. It must be installed, and $here/munge.key readable."
}

# From a random start, so that pilots which start together seldom pick the same one.
free_port() {
  local port
  for port in $(shuf --input-range="$first_port-$last_port"); do
    if ! grep -qs ":$(printf %04X "$port") 0*:0000 0A" /proc/net/tcp /proc/net/tcp6; then
      echo "$port"
      return
    fi
  done
  return 1
}

start_slurmd() {
  local port
  port=$(free_port) || quit "$NO_SLURMD" "No port from $first_port to $last_port is free on $HOSTNAME."
  local shape="CPUs=$cpus RealMemory=$memory Port=$port Feature=poolkeeper_$guest${features:+,$features}"
  if ((${#gpus[@]} > 0)); then shape+=" Gres=gpu:${#gpus[@]}"; fi
  slurmd -D -Z -N "$name" -f "$SLURM_CONF" --conf "$shape" </dev/null >/dev/null 2>"$work/slurmd.err" &
  slurmd=$!
}

slurmd_runs() {
  kill -0 "$slurmd" 2>/dev/null
}

slurmd_complaint() {
  grep -E 'fatal|error' "$work/slurmd.err" | tail -n 1
}

stop_slurmd() {
  kill -KILL "${slurmd:-}" 2>/dev/null
  wait "${slurmd:-}" 2>/dev/null
}

# Each running step has a socket. This holds even while slurmctld is away.
has_steps() {
  compgen -G "$work/s/${name}_*" >/dev/null
}

# Whether any slurmstepd has a child.
has_tasks() {
  local steps
  steps=$(grep -lsx slurmstepd /proc/[0-9]*/comm | cut -d / -f 3 | paste -sd '|')
  [[ $steps ]] && grep -Eqsx "PPid:\s+($steps)" /proc/[0-9]*/status
}
