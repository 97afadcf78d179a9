/** The last stretch of every job's way: from a schedd to the machines of the pool that is to run it. */
import type { ClassAd } from "../../../classad/ad";
import { count, someOf } from "../../../text/wording";
import { pingAt } from "../../../tools/condor-ping";
import { ToolError } from "../../../tools/tool-error";
import { addressOf, hiddenFrom } from "../../explain/address";
import type { End } from "../end";
import type { LinkCheck } from "../health";
import { nameOf } from "../listing";
import { listingOf, ok } from "./check";

/** NAT may drop a call without a word, and a machine that can be reached answers at once. */
const PATIENCE = 0.25;

/** `home` is the pool of the schedd, and `pool` that of the machines. */
export async function* checkMachines(schedd: ClassAd, home: End, pool: End): AsyncIterable<LinkCheck> {
  const listing = await listingOf(pool);
  if (listing.ofType("Negotiator").length === 0) {
    yield {
      result: "failed",
      cause: "no-negotiator",
      message: `Pool ${pool.name} lists no negotiator, so no job is matched there.`,
      cure: "Add NEGOTIATOR to DAEMON_LIST on its central manager, or read the NegotiatorLog there. If its collector has just started, wait five minutes.",
    };
  }
  if (listing.slots.length === 0) {
    yield {
      result: "warning",
      cause: "no-slots",
      message: `Pool ${pool.name} has no slots now, so jobs would wait.`,
      cure: "Unless its machines come on demand, check that their startds run and report to its collector.",
    };
    return;
  }
  yield await checkReach(schedd, home, pool.name, listing.slots);
}

async function checkReach(schedd: ClassAd, home: End, pool: string, slots: readonly ClassAd[]): Promise<LinkCheck> {
  const [name, own] = [nameOf(schedd), addressOf(schedd)];
  const hidden = own ? slots.filter(hiddenFrom(own, name, slots)) : [];
  const [sample] = hidden;
  const answers = sample && (await home.isBeside(schedd)) ? await isAnswering(sample, home) : undefined;
  if (!sample || answers) {
    const brokered = machinesOf(slots.filter((ad) => addressOf(ad)?.brokered)).length;
    const how = brokered > 0 ? `, ${brokered} of them through CCB` : "";
    return ok(`Pool ${pool} has ${count(machinesOf(slots).length, "machine")} for the schedd ${name} to call${how}.`);
  }
  const machines = machinesOf(hidden);
  const isCertain = answers === false;
  const verdict = isCertain ? "failed" : "unknown";
  return {
    result: hidden.length < slots.length ? "warning" : verdict,
    cause: "nat-without-ccb",
    message:
      `In pool ${pool}, ${someOf(machines, 3)} ${isCertain ? "" : "probably "}cannot be reached by the schedd ${name}: ` +
      "behind NAT without CCB. Jobs are matched there, and stay idle.",
    cure:
      "Set CCB_ADDRESS = $(COLLECTOR_HOST) on each such machine, and run condor_reconfig there. No port needs forwarding. " +
      "If it is set already, wait a minute: a machine that missed its broker tries again.",
    detail:
      `${machines[0] ?? ""} has the private address ${addressOf(sample)?.hosts[0] ?? ""} and no CCBID. ` +
      (isCertain
        ? "It did not answer a call from the schedd's host."
        : "A probe shows whether there is a route to it."),
  };
}

/** A refusal is an answer too. */
async function isAnswering(slot: ClassAd, { access, signal }: End): Promise<boolean> {
  const call = pingAt(slot.string("MyAddress") ?? "", "READ");
  try {
    await access.runner.run({ ...call, patience: PATIENCE }, signal);
    return true;
  } catch (error) {
    if (error instanceof ToolError && ["unreachable", "timed-out", "failed"].includes(error.kind)) return false;
    throw error;
  }
}

const machinesOf = (slots: readonly ClassAd[]) => [...new Set(slots.map((ad) => ad.string("Machine") ?? ""))];
