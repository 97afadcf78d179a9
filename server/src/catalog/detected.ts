/** The macros that HTCondor fills in by itself, from the machine and the process. */
export interface Detected {
  readonly name: string;
  readonly summary: string;
}

export const DETECTED: readonly Detected[] = Object.entries({
  ARCH: "The processor family in HTCondor's spelling, such as X86_64.",
  CondorIsAdmin: "Whether the process that reads the configuration has root's powers.",
  CONFIG_ROOT: "The folder that holds the first configuration file.",
  DETECTED_CORES: "How many logical processors the machine has, hyperthreads included.",
  DETECTED_CPUS: "How many processors the machine has. COUNT_HYPERTHREAD_CPUS decides whether hyperthreads count.",
  DETECTED_CPUS_LIMIT: "DETECTED_CPUS, or fewer if OMP_THREAD_LIMIT or a surrounding Slurm job allows fewer.",
  DETECTED_MEMORY: "The machine's memory, in MiB.",
  DETECTED_PHYSICAL_CPUS: "How many cores the machine has, not counting hyperthreads.",
  FULL_HOSTNAME: "The machine's name with its domain.",
  HOSTNAME: "The machine's name up to the first dot.",
  IP_ADDRESS: "The address that HTCondor picked as the machine's main one.",
  IP_ADDRESS_IS_IPV6: "Whether IP_ADDRESS is an IPv6 address.",
  IPV4_ADDRESS: "The machine's main IPv4 address, if it has one.",
  IPV6_ADDRESS: "The machine's main IPv6 address, if it has one.",
  LOCALNAME: "The name given to this daemon with -local-name, or else its subsystem.",
  OPSYS: "The kind of operating system, such as LINUX or WINDOWS.",
  OPSYSANDVER: "The distribution and its major version as one word, such as Debian12.",
  OPSYSLEGACY: "The operating system as very old releases named it.",
  OPSYSLONGNAME: "The operating system's full description of itself.",
  OPSYSMAJORVER: "The distribution's major version, such as 12.",
  OPSYSNAME: "The distribution's name, such as Debian.",
  OPSYSSHORTNAME: "The distribution's name in its short form.",
  OPSYSVER: "The distribution's version as one number: 100 times the major version, plus the minor.",
  PID: "The id of the process that reads the configuration.",
  PPID: "The id of that process's parent.",
  PYTHON3: "Where Python 3 was found on the machine.",
  REAL_GID: "The real group id of the process that reads the configuration.",
  REAL_UID: "The real user id of the process that reads the configuration.",
  SUBSYSTEM: "Which kind of program reads the configuration, such as SCHEDD or TOOL.",
  TILDE: "The home folder of the condor account, if there is such an account.",
  UNAME_ARCH: "The processor family as uname spells it.",
  UNAME_OPSYS: "The operating system as uname spells it.",
  USERNAME: "The account of the process that reads the configuration.",
  UTSNAME_MACHINE: "What uname -m prints.",
  UTSNAME_NODENAME: "What uname -n prints.",
  UTSNAME_RELEASE: "What uname -r prints.",
  UTSNAME_SYSNAME: "What uname -s prints.",
  UTSNAME_VERSION: "What uname -v prints.",
}).map(([name, summary]) => ({ name, summary }));

const byName = new Map(DETECTED.map((detected) => [detected.name.toLowerCase(), detected]));

export function findDetected(name: string): Detected | undefined {
  return byName.get(name.toLowerCase());
}
