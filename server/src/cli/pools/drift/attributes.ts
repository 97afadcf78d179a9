import type { Command } from "commander";
import { AD_NOUNS, findSeen, type PoolAdKind, type SeenAttribute } from "../../../catalog/pool-names";
import { summariseNames } from "../../../pools/names/summary";
import { readWholePool } from "../../../pools/whole-pool";
import { someOf } from "../../../text/wording";
import { complain, print, printJson, table } from "../../output";
import { choosePool } from "../choose-pool";
import { interruptible } from "../interruptible";
import { type PoolOptions, withPoolOptions } from "../pool-options";

const KINDS: readonly PoolAdKind[] = ["machine", "job"];

export function addAttributesCommand(program: Command): void {
  withPoolOptions(program.command("attributes"))
    .description("list the attributes of a pool's slots and jobs, with their commonest values")
    .argument("[name...]", "only these; exits 1 if no ad has one of them")
    .action((names: string[], options: PoolOptions) => interruptible((signal) => list(names, options, signal)));
}

async function list(names: readonly string[], options: PoolOptions, signal: AbortSignal): Promise<void> {
  const pool = choosePool(options);
  const ads = await readWholePool(pool.source, signal);
  const summary = summariseNames(pool.name, ads);
  const rows = KINDS.flatMap((kind) => {
    const seen = summary[kind];
    const chosen = names.length === 0 ? seen.attributes : names.flatMap((name) => findSeen(seen, name) ?? []);
    return chosen.map((attribute) => ({ in: AD_NOUNS[kind], of: seen.ads, ...attribute }));
  });
  const cells = rows.map((row) => [row.name, row.in, `${row.ads} of ${row.of}`, describeValues(row)]);
  if (options.format === "json") printJson(rows);
  else if (rows.length > 0) print(table(["ATTRIBUTE", "IN", "ADS", "VALUES"], cells));

  const absent = names.filter((name) => KINDS.every((kind) => !findSeen(summary[kind], name)));
  const complaints = [
    ...[ads.noQueues ?? [], ads.failures.map(({ message }) => message)].flat(),
    ...absent.map((name) => `${name} was found in no slot or job of ${pool.name}.`),
  ];
  for (const complaint of complaints) complain(`poolkeeper: ${complaint}`);
  if (complaints.length > 0) process.exitCode = 1;
}

function describeValues({ values, range }: SeenAttribute): string {
  if (range) return `${range[0]} to ${range[1]}`;
  return someOf(
    values.map(({ text, ads }) => `${text} (${ads})`),
    5,
  );
}
