import type { ClassAd } from "../../../classad/ad";
import type { End } from "../end";
import type { LinkCheck } from "../health";
import { listingOf, unseen } from "./check";

const KNOB = "TRUST_DOMAIN";

/**
 * For a schedd that another pool does not accept. A token is chosen by the trust domain of its issuer, which defaults to
 * UID_DOMAIN, so two pools of one site often share it. That does harm only if the schedd holds a token of each.
 */
export async function* checkTrustDomains(schedd: ClassAd, from: End, to: End): AsyncIterable<LinkCheck> {
  const { collector } = await listingOf(to);
  const [own, other] = await Promise.all([domainOf(schedd, from), collector && domainOf(collector, to)]);
  if (own === undefined || own !== other) return;
  yield {
    result: "warning",
    cause: "same-trust-domain",
    message: `Pools ${from.name} and ${to.name} both have the ${KNOB} ${own}, so the schedd may offer its own pool's token in place of the other's.`,
    cure: `If the flocking token is in place, give one pool a ${KNOB} of its own on all its machines. Every token that this pool has signed must then be made again.`,
  };
}

async function domainOf(daemon: ClassAd, end: End): Promise<string | undefined> {
  try {
    return (await end.knobs(daemon, [KNOB])).get(KNOB);
  } catch (error) {
    unseen(error);
    return undefined;
  }
}
