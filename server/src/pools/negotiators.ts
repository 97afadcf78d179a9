import { UserError } from "../text/errors";
import { collectorAds } from "../tools/condor-status";
import { naturalOrder } from "./model/group";
import type { Access } from "./pool";
import { readKnobs } from "./running-config";

const CONSTRAINTS = new Map([
  ["NEGOTIATOR_SLOT_CONSTRAINT", "slots"],
  ["NEGOTIATOR_JOB_CONSTRAINT", "jobs"],
  ["NEGOTIATOR_SUBMITTER_CONSTRAINT", "submitters"],
]);

export const WHOLE_POOL = "the whole pool";

export async function listNegotiators({ runner, collector }: Access, signal?: AbortSignal): Promise<string[]> {
  const selection = { constraint: 'MyType == "Negotiator"', attributes: ["Name"] };
  const ads = await runner.run(collectorAds(collector, "any", selection), signal);
  const names = [...new Set(ads.flatMap((ad) => ad.string("Name") ?? []))];
  if (names.length === 0) {
    throw new UserError("The collector lists no negotiator, which is what keeps the users. Check that one is on.");
  }
  return names.sort(naturalOrder);
}

/** Words that follow "serves". Its ad does not tell, so it is asked. Undefined if it does not say. */
export async function servedBy(access: Access, negotiator: string, signal?: AbortSignal): Promise<string | undefined> {
  try {
    const knobs = await readKnobs(access, `negotiator/${negotiator}`, [...CONSTRAINTS.keys()], signal);
    const parts = [...CONSTRAINTS].flatMap(([name, what]) => {
      // What is left of `$(KNOB:true)` where the site had no constraint.
      const constraint = knobs.get(name)?.value.replace(/^\(true\) && /, "");
      return constraint ? `${what} where ${constraint}` : [];
    });
    return parts.length > 0 ? parts.join(", and ") : WHOLE_POOL;
  } catch (error) {
    if (error instanceof UserError && !signal?.aborted) return undefined;
    throw error;
  }
}
