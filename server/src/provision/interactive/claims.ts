/** How long each ready placeholder's slot can still be handed over. */
import { NEWEST } from "../../catalog/release";
import type { ClassAd } from "../../classad/ad";
import { Evaluator } from "../../classad/evaluator";
import { unparseValue } from "../../classad/unparse";
import { chunks } from "../../pools/chunks";
import { collectorAds } from "../../tools/condor-status";
import { systemHost } from "../../tools/system-host";
import type { Claim } from "./model";
import type { Sight } from "./observe";
import { readWorklives } from "./worklife";

/** So many names fit in a command. */
const SLOTS_A_QUERY = 200;

/** One that the collector does not show yet has no claim here, and needs none. */
export async function withClaims(sight: Sight, signal?: AbortSignal): Promise<Sight> {
  const { access, schedd } = sight.shelf;
  const ready = sight.placeholders.filter(({ state }) => state === "ready");
  const names = ready.flatMap(({ slot }) => (slot === undefined ? [] : unparseValue(slot)));
  const listed: ClassAd[] = [];
  for (const some of chunks(names, SLOTS_A_QUERY)) {
    const constraint = `member(Name, {${some.join(", ")}})`;
    listed.push(...(await access.runner.run(collectorAds(access.collector, "slots", { constraint }), signal)));
  }
  // A slot's name is used again, so it may be an earlier job's ad that has it.
  const seated = ready.flatMap(({ id }) => {
    const slot = listed.find((ad) => ad.string("GlobalJobId")?.startsWith(`${schedd.name}#${id}#`));
    return slot ? { id, slot } : [];
  });
  const silent = new Set<ClassAd>();
  const slots = seated.map(({ slot }) => slot);
  const evaluator = new Evaluator(systemHost(NEWEST, new Date(sight.now * 1000)));
  const worklives = await readWorklives(access, slots, evaluator, signal, (slot) => silent.add(slot));
  const claims = seated.map(({ id, slot }): [string, Claim] => [
    id,
    {
      since: slot.number("EnteredCurrentState") ?? sight.now,
      worklife: worklives.get(slot) ?? Infinity,
      isGuess: silent.has(slot),
    },
  ]);
  return { ...sight, claims: new Map(claims) };
}
