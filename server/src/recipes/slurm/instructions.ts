import type { Instruction } from "../recipe";
import { EXECUTE_NODES, HEAD, sudoersPath } from "./files";
import { folderOf, slurmConfOf } from "./layout";
import { PORTS, type SlurmOptions } from "./options";
import { clusterLines, partName } from "./slurm-conf";

export function slurmInstructions(options: SlurmOptions): Instruction[] {
  return options.form === "shared" ? sharedInstructions(options) : singleUserInstructions(options);
}

function sharedInstructions(options: SlurmOptions): Instruction[] {
  const { account, head, cluster } = options;
  const checkSudo = [`id ${account}`, `visudo --check --file=${sudoersPath(options)}`];
  const include = `Include ${partName(options)}`;
  const startSlurm: Instruction =
    cluster === "new"
      ? {
          machine: HEAD,
          purpose: "Make a munge key unless there is one, and start Slurm.",
          commands: [
            "test -f /etc/munge/munge.key || runuser -u munge -- mungekey --create",
            "install -d -o slurm -g slurm /var/spool/slurmctld /var/log/slurm",
            "systemctl enable --now munge slurmctld",
          ],
        }
      : {
          machine: HEAD,
          purpose: `See that slurm.conf has ${clusterLines(options).join(", ")}, or values that cover them. Then include the part, copy /etc/slurm/*.conf to every Slurm host and execute node, and restart slurmctld.`,
          commands: [
            `grep -qx '${include}' /etc/slurm/slurm.conf || printf '\\n%s\\n' '${include}' >>/etc/slurm/slurm.conf`,
            "systemctl restart slurmctld",
          ],
        };
  return [
    {
      machine: HEAD,
      purpose: `Install slurmctld, munge and sudo. Check that ${account} exists, here and on the access point, and check its sudoers line.`,
      commands: checkSudo,
    },
    startSlurm,
    {
      machine: EXECUTE_NODES,
      purpose:
        "Install slurmd, Slurm's tools, munge and sudo, but leave the slurmd service off. Copy the key from host to host. It takes the place of the node's own, so first see that nothing else there uses munge.",
      commands: [
        `scp -p root@${head}:/etc/munge/munge.key /etc/munge/new.key`,
        "mv --backup /etc/munge/new.key /etc/munge/munge.key",
        "chown munge: /etc/munge/munge.key",
        "systemctl enable munge",
        "systemctl restart munge",
      ],
    },
    {
      machine: EXECUTE_NODES,
      purpose: "Check the account, its sudoers line and the way to slurmctld. Then have HTCondor read its new file.",
      commands: [...checkSudo, "scontrol ping", "condor_reconfig"],
    },
  ];
}

function singleUserInstructions(options: SlurmOptions): Instruction[] {
  const folder = folderOf(options);
  return [
    {
      machine: HEAD,
      purpose: `As ${options.account} on ${options.head}, make a key and start Slurm. Run start again after a reboot, or from your crontab.`,
      commands: [`${options.slurmPrefix}/sbin/mungekey --create --keyfile=${folder}/munge.key`, `${folder}/start`],
    },
    {
      machine: HEAD,
      purpose: "Point Slurm's tools at it, in each shell that submits jobs.",
      commands: [`export SLURM_CONF=${slurmConfOf(options) ?? ""}`, "scontrol ping"],
    },
  ];
}

export function slurmNotes(options: SlurmOptions): string[] {
  const { account, firstPort, form, cluster } = options;
  const notes = [
    "The execute nodes need Slurm 24.05 or later. Before that slurmd cannot run without its own cgroups, and a pilot ends at once and says so.",
    `Slurm's hosts and the execute nodes must reach ports ${firstPort} to ${firstPort + PORTS - 1} of every execute node.`,
    "Slurm confines nothing between the jobs that share a pilot. HTCondor's limits hold for the pilot as a whole.",
    `HTCondor must run ${account}'s jobs as ${account}, so the access point and the execute nodes need one UID_DOMAIN.`,
  ];
  if (form === "single-user") {
    return [
      ...notes,
      `Only ${account} can run Slurm jobs. They get the pool's usual retirement time, so a drain may requeue them.`,
      `${folderOf(options)} holds the key. It must be at that path on every host.`,
    ];
  }
  return [
    ...notes,
    "Slurm's users need the same ids and home folders on the execute nodes, where their jobs run as themselves.",
    "DISABLE_SETUID and USE_PID_NAMESPACES must be off on the execute nodes, as they are by default, or pilots cannot use the helper.",
    ...(options.makeRoom
      ? [
          `To make room, ${account} must be in the execute nodes' ALLOW_ADMINISTRATOR.`,
          "Until its startd restarts, a machine keeps its room for pilots after anyone's drain, not only the controller's.",
        ]
      : []),
    ...(cluster === "existing"
      ? ["A partition of yours with Nodes=ALL would take in the pilots' nodes too."]
      : [
          'This makes a new Slurm cluster. If these hosts have a slurm.conf already, answer "existing" for the cluster.',
        ]),
  ];
}
