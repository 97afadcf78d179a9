import { keyCommands } from "../new-collector";
import type { Instruction } from "../recipe";
import { requestFile } from "./files";
import type { Grant } from "./grants";
import { META_KEYS } from "./meta-conf";
import { META } from "./options";
import { nodesOf, type Part, partsOf } from "./parts";
import type { Member, Plan } from "./plan";
import { createCommand, installCommand } from "./tokens";

export function connectInstructions(plan: Plan, grants: readonly Grant[]): Instruction[] {
  const foreign = plan.others.filter(({ yours }) => !yours);
  const parts = partsOf(plan, grants);
  const atHand = grants.filter(({ issuer }) => !foreign.some(({ name }) => name === issuer));
  return [
    ...creating(plan, grants),
    ...installing(atHand, "Bring the tokens that end in"),
    ...starting(plan).map((step) => withOverridesShown(step, parts)),
    ...introducing(plan),
    // These come last, since the rest works while their admins have not answered.
    ...foreign.flatMap((pool) => [
      asking(plan, pool),
      ...installing(
        grants.filter(({ issuer }) => issuer === pool.name),
        `When the admin of ${pool.name} has answered, bring the tokens that end in`,
      ),
    ]),
  ];
}

function asking({ home }: Plan, pool: Member): Instruction {
  const purpose = `Send this message to the admin of ${pool.name}.`;
  return { machine: home.accessPoint, purpose, commands: [`cat ${requestFile(pool)}`] };
}

function creating({ own, options: { meta, admin, tokenDays } }: Plan, grants: readonly Grant[]): Instruction[] {
  const tokensOf = (name: string) =>
    grants.filter(({ issuer }) => issuer === name).map((grant) => createCommand(grant, tokenDays));
  const ofPools = own
    .map(({ name, manager }) => ({
      machine: manager,
      purpose: `As root, make the tokens that ${name} accepts. Each file's name says where it goes.`,
      commands: tokensOf(name),
    }))
    .filter(({ commands }) => commands.length > 0);
  if (meta === undefined) return ofPools;
  const ofMeta = {
    machine: meta,
    purpose: `Install HTCondor, and see that ${admin} has an account. As root, make the meta collector's key unless there is one, and the tokens that it accepts.`,
    commands: [...keyCommands(META_KEYS), ...tokensOf(META)],
  };
  return [...ofPools, ofMeta];
}

function installing(grants: readonly Grant[], bring: string): Instruction[] {
  return [...new Set(grants.map(({ host }) => host))].map((machine) => ({
    machine,
    purpose: `${bring} \`-on-${machine}.token\` here with scp, and leave no other copy. As root, put each in its place.`,
    commands: grants.filter(({ host }) => host === machine).map(installCommand),
  }));
}

function starting({ home, own, options: { meta } }: Plan): Instruction[] {
  const reconfig = { purpose: "As root, have HTCondor read its new file.", commands: ["condor_reconfig"] };
  const restart = {
    purpose: "As root, restart HTCondor, since its address changes. This waits for the machine's jobs to end.",
    commands: ["condor_restart -peaceful"],
  };
  const ofPool = (pool: Member) => {
    const hosts = [...new Set([pool.manager, pool.accessPoint])];
    const nat = pool === home ? "no" : pool.nat;
    return [
      ...hosts.map((machine) => ({ machine, ...(nat === "all" ? restart : reconfig) })),
      ...(nat === "no" ? [] : [{ machine: nodesOf(pool), ...(nat === "all" ? restart : reconfig) }]),
    ];
  };
  const start = {
    purpose: "Start the meta collector. The managers and your access point must reach its port 9618.",
    commands: ["systemctl enable condor", "systemctl restart condor"],
  };
  // Home comes last, so that the others accept its first call.
  return [...(meta === undefined ? [] : [{ machine: meta, ...start }]), ...own.toReversed().flatMap(ofPool)];
}

/** Debian reads condor_config.local after config.d, and a `DAEMON_LIST =` there would undo the recipe without a word. */
function withOverridesShown({ machine, purpose, commands }: Instruction, parts: readonly Part[]): Instruction {
  const text = parts.flatMap((part) => (part.machine === machine ? part.lines : [])).join("\n");
  const knobs = new Set(text.match(/^\w+(?= =)/gm));
  if (knobs.size === 0) return { machine, purpose, commands };
  return {
    machine,
    purpose: `${purpose} The first command should print nothing. A line that it names sets a knob again after the new file: move that line into a file of /etc/condor/config.d whose name sorts earlier.`,
    commands: [
      `condor_config_val -verbose ${[...knobs].join(" ")} | sed -n '/99-poolkeeper-/!{/# at: /p}'`,
      ...commands,
    ],
  };
}

/** Without this, a schedd answers "Permission denied" to a user in QUEUE_SUPER_USERS. */
function introducing({ home, own, options: { admin } }: Plan): Instruction[] {
  const commands = own
    .filter(({ hasQueue }) => hasQueue)
    .map(({ address, accessPoint }) => {
      const schedd = `-pool ${address} -name ${accessPoint}`;
      const job = "executable=/bin/true transfer_executable=false hold=true -queue 1";
      return `runuser -l ${admin} -c 'id=$(condor_submit ${schedd} -terse ${job} </dev/null) && condor_rm ${schedd} \${id%% *}'`;
    });
  const purpose = `A schedd lets ${admin} act on others' jobs only once ${admin} has submitted one. As root, submit a held job to each, and remove it. The account must exist on each access point.`;
  return [{ machine: home.accessPoint, purpose, commands }];
}
