import { describeRequest } from "../../../match/requests";
import type { Slot } from "../../../match/slots";
import { count } from "../../../text/wording";
import { describeMemory } from "../../model/wording";
import { changesTo, type Offers } from "../offers";
import type { Cause, Situation } from "../situation";
import { numberOf } from "../values";

const AMOUNTS = new Map<string, (amount: number) => string>([
  ["cpus", (amount) => count(amount, "core")],
  ["gpus", (amount) => count(amount, "GPU")],
  ["memory", (mebibytes) => `${describeMemory(mebibytes)} of memory`],
  ["disk", (kibibytes) => `${describeMemory(Math.ceil(kibibytes / 1024))} of disk`],
]);

/** The job asks for more of something than any slot has, even when it is empty. */
export const lackingResource: Cause = (situation) => {
  const { offers } = situation;
  if (!offers || offers.all.length === 0 || offers.matching.length > 0) return undefined;
  const shortage = requestsOf(situation, offers).find(({ asked, most }) => asked > most);
  if (!shortage) return undefined;
  const { attribute, resource, asked, most } = shortage;
  const describe = AMOUNTS.get(resource.toLowerCase()) ?? ((amount) => `${amount} of the resource "${resource}"`);
  const command = `request_${resource.toLowerCase()}`;
  const smaller = describeRequest(attribute, BigInt(Math.floor(most))) ?? `${command} of ${most}`;
  const changes = changesTo(offers);
  return {
    cause: "lacking-resource",
    certain: true,
    answer: `It asks for ${describe(asked)}, and ${most > 0 ? `the largest slot has ${describe(most)}` : "no slot in the pool has any"}.`,
    evidence: [`${attribute} is ${asked}. The most ${resource} that a slot has when it is empty is ${most}.`],
    cures:
      most > 0
        ? [...(changes.length > 0 ? changes : [`Ask for no more than ${smaller}.`]), "Or add a larger machine."]
        : [`Leave out ${command}, if the job can do without.`, `Or add a machine that advertises ${resource}.`],
  };
};

/** Only those that some clause looks at: a site's own attribute may well begin with "Request". */
function requestsOf(situation: Situation, { all, analysis }: Offers) {
  const { job } = situation;
  const clauses = [...analysis.clauses, ...analysis.refusals].map(({ text }) => text.toLowerCase());
  const words = new Set(clauses.flatMap((text) => text.split(/\W+/)));
  return job.entries().flatMap(([attribute]) => {
    const resource = /^Request(\w+)$/i.exec(attribute)?.[1];
    if (resource === undefined || !words.has(attribute.toLowerCase())) return [];
    const asked = numberOf(situation, attribute, job) ?? 0;
    const amountIn = (slot: Slot) =>
      numberOf(situation, resource, slot.vacated) ?? numberOf(situation, resource, slot.ad) ?? 0;
    return { attribute, resource, asked, most: all.reduce((most, slot) => Math.max(most, amountIn(slot)), 0) };
  });
}
