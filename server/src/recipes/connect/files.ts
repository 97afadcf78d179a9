import { WANT_POOL } from "../../pools/settings/links";
import type { RecipeFile } from "../recipe";
import { gridResource } from "../routes/route";
import type { Grant } from "./grants";
import { partsOf } from "./parts";
import { destinationOf, type Member, type Plan } from "./plan";
import { requestText } from "./request";

export const requestFile = ({ name }: Member) => `to-the-admin-of-${name}.txt`;

export function connectFiles(plan: Plan, grants: readonly Grant[]): RecipeFile[] {
  const request = (pool: Member): RecipeFile => ({
    machine: plan.home.accessPoint,
    path: requestFile(pool),
    text: requestText(
      plan,
      pool,
      grants.filter(({ issuer }) => issuer === pool.name),
    ),
    purpose: `What to ask the admin of ${pool.name} for.`,
  });
  return [
    ...configFiles(plan, grants),
    ...plan.routed.flatMap((pool) => examples(plan, pool)),
    ...plan.others.filter(({ yours }) => !yours).map(request),
  ];
}

/** One for each machine, so that new answers replace all that the old ones set. */
function configFiles(plan: Plan, grants: readonly Grant[]): RecipeFile[] {
  const parts = partsOf(plan, grants);
  return [...new Set(parts.map(({ machine }) => machine))].map((machine) => {
    const own = parts.filter((part) => part.machine === machine);
    const heading = `# Connects pools. Written by Poolkeeper, version 1.
# It must be read after any other file that sets the knobs below.`;
    return {
      machine,
      path: "/etc/condor/config.d/99-poolkeeper-connect.conf",
      text: `${[heading, ...own.map(({ lines }) => lines.join("\n"))].join("\n\n")}\n`,
      purpose: `The machine ${new Intl.ListFormat("en").format(new Set(own.map(({ does }) => does)))}.`,
      language: "config",
    };
  });
}

function examples({ home }: Plan, pool: Member): RecipeFile[] {
  const example = (way: string, purpose: string, lines: string): RecipeFile => {
    const name = `${way}-${pool.name}`;
    const text = `# ${purpose}
${lines}

executable = /bin/hostname
transfer_executable = false
should_transfer_files = yes
when_to_transfer_output = on_exit
output = ${name}.out
error = ${name}.err
log = ${name}.log
queue
`;
    return { machine: home.accessPoint, path: `${name}.sub`, text, purpose, language: "submit" };
  };
  const grid = `universe = grid
grid_resource = ${gridResource(destinationOf(pool))}
+remote_JobUniverse = 5
+remote_Requirements = true
+remote_ShouldTransferFiles = "YES"
+remote_WhenToTransferOutput = "ON_EXIT"`;
  return [
    example("route", `An ordinary job, which the router sends to ${pool.name}.`, `+${WANT_POOL} = "${pool.name}"`),
    example("condor-c", `A job that goes straight to ${pool.name}, by Condor-C.`, grid),
  ];
}
