import { count } from "../../text/wording";
import { DAEMON_ATTRIBUTES, toDaemons } from "../model/daemon";
import { type Access, type Pool, whyReadOnly } from "../pool";
import { NotRecorded } from "../sources/source";
import { type Check, type Diagnosis, failure } from "./check";
import { collectorAnswered, collectorFailed } from "./collector";
import { checkRights } from "./rights";
import { checkTools, ESSENTIAL_TOOL, toolUses } from "./tools";

/** Follows the way to a pool step by step, and stops where it is blocked. Changes nothing. */
export async function diagnose(pool: Pool, signal?: AbortSignal): Promise<Diagnosis> {
  const checks = pool.access ? await checkLive(pool, pool.access, signal) : [await checkSnapshot(pool, signal)];
  return { pool: pool.name, ok: checks.every(({ result }) => result !== "failed"), checks };
}

async function checkLive(pool: Pool, access: Access, signal?: AbortSignal): Promise<Check[]> {
  const uses = toolUses(pool);
  const checks: Check[] = [];

  let missing;
  try {
    missing = await access.runner.missing([...uses.keys()], signal);
  } catch (error) {
    signal?.throwIfAborted();
    return [{ ...failure("ssh", error), cause: "no-login" }];
  }
  if (access.ssh !== undefined) checks.push({ subject: "ssh", result: "ok", message: `Logged in to ${access.ssh}.` });
  checks.push(...checkTools(uses, missing));
  if (missing.has(ESSENTIAL_TOOL)) return checks;

  let daemons;
  try {
    daemons = [...toDaemons(await pool.source.daemons({ attributes: DAEMON_ATTRIBUTES }, signal)).values()];
  } catch (error) {
    return [...checks, collectorFailed(access, error)];
  }
  checks.push(collectorAnswered(access, daemons));
  if (missing.has("condor_ping")) return checks;
  return [...checks, ...(await checkRights(access, daemons, whyReadOnly(pool) !== undefined, signal))];
}

async function checkSnapshot({ source }: Pool, signal?: AbortSignal): Promise<Check> {
  try {
    const slots = await describePart("slot", source.slots({ attributes: ["Name"] }, signal));
    const queues = await describePart("queue", source.scheddNames(signal));
    const message = `It holds ${slots} and ${queues}.`;
    return { subject: "snapshot", result: "ok", message };
  } catch (error) {
    signal?.throwIfAborted();
    return { ...failure("snapshot", error), cause: "bad-snapshot" };
  }
}

/** A dump of slots has no queues, and one of jobs has no slots. */
async function describePart(noun: string, query: Promise<readonly unknown[]>): Promise<string> {
  try {
    return count((await query).length, noun);
  } catch (error) {
    if (error instanceof NotRecorded) return `no ${noun}s`;
    throw error;
  }
}
