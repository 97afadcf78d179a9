import type { Command } from "commander";
import { membersOf } from "../../pools/federation/members";
import { OwnSource } from "../../pools/federation/own-source";
import { DAEMON_ATTRIBUTES, toDaemons } from "../../pools/model/daemon";
import { concernsOf, versionsOf } from "../../pools/model/health";
import { toMachines } from "../../pools/model/machine";
import { SLOT_ATTRIBUTES } from "../../pools/model/slot";
import { type Census, type Totals, totalsOf } from "../../pools/model/totals";
import { describeTally, describeUse, describeVersions } from "../../pools/model/wording";
import type { Pool } from "../../pools/pool";
import { NotRecorded } from "../../pools/sources/source";
import { UserError } from "../../text/errors";
import { complain, print, printJson, table } from "../output";
import { choosePools } from "./choose-pool";
import { interruptible } from "./interruptible";
import { type PoolOptions, withPoolOptions } from "./pool-options";

const HEADER = ["POOL", "MACHINES", "USE", "JOBS", "VERSIONS"];

type Sighting = { readonly pool: Pool } & ({ readonly census: Census } | { readonly error: string });

export function addPoolsCommand(program: Command): void {
  withPoolOptions(program.command("pools"))
    .description("sum up each pool's use, jobs, versions and health")
    .action((options: PoolOptions) => interruptible((signal) => listPools(options, signal)));
}

async function listPools(options: PoolOptions, signal: AbortSignal): Promise<void> {
  const sightings = await Promise.all(
    choosePools(options).map((pool) => look(pool, options.pool !== undefined, signal)),
  );
  signal.throwIfAborted();
  const live = sightings.filter(({ pool }) => pool.access);
  const seen = live.flatMap((sighting) => ("census" in sighting ? sighting.census : []));
  // A total that lacked a pool would pass for a drop in use.
  const total = live.length > 1 && seen.length === live.length ? totalsOf(seen) : undefined;

  if (options.format === "json") {
    printJson({ pools: sightings.map(toJson), total: total && totalsToJson(total) });
  } else {
    print(table(HEADER, [...sightings.flatMap(toRows), ...(total ? [["(all)", ...totalsToCells(total)]] : [])]));
    for (const sighting of sightings.filter((each) => "census" in each)) {
      for (const concern of concernsOf(sighting.census.daemons, sighting.pool.settings))
        print(`${sighting.pool.name}: ${concern}`);
    }
  }
  for (const { pool, error } of sightings.filter((each) => "error" in each)) {
    complain(`${pool.name}: ${error}`);
    process.exitCode = 1;
  }
}

async function look(pool: Pool, isNamed: boolean, signal: AbortSignal): Promise<Sighting> {
  // Another pool's figures are the same by themselves as among the rest.
  const source = new OwnSource(pool, isNamed && pool.settings.meta);
  try {
    const daemons = await source.daemons({ attributes: DAEMON_ATTRIBUTES }, signal).catch(noneIfNotRecorded);
    const slots = await source.slots({ attributes: SLOT_ATTRIBUTES }, signal).catch(noneIfNotRecorded);
    return { pool, census: { daemons: toDaemons(daemons), machines: toMachines(slots) } };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { pool, error: error.message };
  }
}

function noneIfNotRecorded(error: unknown): never[] {
  if (error instanceof NotRecorded) return [];
  throw error;
}

function toJson(sighting: Sighting): object {
  const { name } = sighting.pool;
  if ("error" in sighting) return { name, error: sighting.error };
  const { daemons } = sighting.census;
  const versions = Object.fromEntries(versionsOf(daemons));
  const members = membersIn(sighting)?.map(([collector, totals]) => ({ name: collector, ...totalsToJson(totals) }));
  return {
    name,
    ...totalsToJson(totalsOf([sighting.census])),
    versions,
    concerns: concernsOf(daemons, sighting.pool.settings),
    members,
  };
}

/** Of a meta collector. */
function membersIn(sighting: Sighting): [string, Totals][] | undefined {
  if (!sighting.pool.settings.meta || "error" in sighting) return undefined;
  return [...membersOf(sighting.census)].map(([name, census]) => [name, totalsOf([census])]);
}

function toRows(sighting: Sighting): string[][] {
  const members = membersIn(sighting) ?? [];
  return [toCells(sighting), ...members.map(([name, totals]) => [`  ${name}`, ...totalsToCells(totals)])];
}

function totalsToJson({ machines, draining, use, schedds, jobs }: Totals): object {
  return { machines, draining, ...use, schedds, jobs: { running: 0, idle: 0, held: 0, ...Object.fromEntries(jobs) } };
}

function toCells(sighting: Sighting): string[] {
  if ("error" in sighting) return [sighting.pool.name, "?", "not answering"];
  const { pool, census } = sighting;
  return [pool.name, ...totalsToCells(totalsOf([census])), describeVersions(versionsOf(census.daemons))];
}

function totalsToCells({ machines, draining, use, jobs }: Totals): string[] {
  return [
    draining > 0 ? `${machines} (${draining} draining)` : String(machines),
    describeUse(use),
    describeTally(jobs),
  ];
}
