import { folderOf } from "./layout";
import { partitionOf, type SlurmOptions } from "./options";

/** Beyond this guest's, since Slurm counts the site's own nodes and other guests' too. */
const OTHER_NODES = 1000;
/** Not Slurm's usual one, which the host's own Slurm may have. */
const SINGLE_USER_PORT = 16817;

export const partName = ({ name }: SlurmOptions) => `poolkeeper-${name}.conf`;

/** The guest's nodes and partition. */
export function slurmPart(options: SlurmOptions): string {
  const { name, cores, gpus, pilots, cluster } = options;
  const memory = Math.floor(options.memoryGiB * 1024);
  const features = [`poolkeeper_${name}`, ...Object.keys(options.features)].join(",");
  const shape = `CPUs=${cores} RealMemory=${memory}${gpus > 0 ? ` Gres=gpu:${gpus}` : ""} Features=${features}`;
  const limits = `MaxTime=${Math.max(1, Math.floor(options.jobHours * 60))} DefMemPerCPU=${Math.max(1, Math.floor(memory / cores / 2))}`;
  return `# The Slurm guest "${name}". Written by Poolkeeper, version 1.

# These never run. Slurm refuses a job that no known node could hold, so they make jobs wait for pilots instead.
NodeName=${name}-placeholder[1-${pilots}] ${shape} State=FUTURE

# A pilot's node joins the partition by this feature. A pilot outlasts any job within MaxTime, which is in minutes.
NodeSet=poolkeeper_${name} Feature=poolkeeper_${name}
PartitionName=${partitionOf(options)} Nodes=poolkeeper_${name} ${limits}${cluster === "new" ? " Default=YES" : ""}
`;
}

/** What pilots need of the whole cluster. Each may be set only once, so they are not in the part. */
export function clusterLines({ pilots, gpus }: SlurmOptions): string[] {
  return [
    "SelectType=select/cons_tres",
    "SelectTypeParameters=CR_CPU_Memory",
    `MaxNodeCount=${2 * pilots + OTHER_NODES}`,
    // Each pilot changes a few lines for itself, which slurmctld would report as an error.
    "DebugFlags=NO_CONF_HASH",
    ...(gpus > 0 ? ["GresTypes=gpu"] : []),
  ];
}

export function wholeSlurmConf(options: SlurmOptions): string {
  const { name, head } = options;
  return `# A Slurm cluster whose nodes are HTCondor jobs. Written by Poolkeeper, version 1.
ClusterName=${name}
SlurmctldHost=${head.replace(/\..*/, "")}(${head})
${(options.form === "shared" ? SHARED_PLACES : singleUserPlaces(options)).join("\n")}
ProctrackType=proctrack/linuxproc
MpiDefault=none

${clusterLines(options).join("\n")}

Include ${partName(options)}
`;
}

const SHARED_PLACES = [
  "SlurmUser=slurm",
  "StateSaveLocation=/var/spool/slurmctld",
  "SlurmctldPidFile=/run/slurmctld.pid",
  "SlurmctldLogFile=/var/log/slurm/slurmctld.log",
];

function singleUserPlaces(options: SlurmOptions): string[] {
  const run = `${folderOf(options)}/run`;
  return [
    `SlurmctldPort=${SINGLE_USER_PORT}`,
    `SlurmUser=${options.account}`,
    `SlurmdUser=${options.account}`,
    `AuthInfo=socket=${run}/munge`,
    `StateSaveLocation=${run}/state`,
    `SlurmctldPidFile=${run}/slurmctld.pid`,
    `SlurmctldLogFile=${run}/slurmctld.log`,
  ];
}
