import type { ClassAd } from "../../../classad/ad";
import { count } from "../../../text/wording";
import { addressOf, hiddenFrom } from "../../explain/address";
import type { End } from "../end";
import type { LinkCheck } from "../health";
import { type Listing, nameOf } from "../listing";
import { type Checker, collectorFor, listingOf, ok, scheddOf } from "./check";
import { arrivalsAt, startedSince } from "./copies";
import { checkMachines } from "./machines";
import { checkTrustDomains } from "./trust-domains";

/** FLOCK_TO is only the default of this one. */
const FLOCKS_TO = "FLOCK_COLLECTOR_HOSTS";

export const checkFlock: Checker = async function* (link, from, to) {
  const schedd = await scheddOf(from, link, "schedd");
  const name = nameOf(schedd);
  const [knobs, listing] = await Promise.all([from.knobs(schedd, [FLOCKS_TO]), listingOf(to)]);
  const targets = knobs.get(FLOCKS_TO);
  const isNamed = listing.isNamedIn(targets);
  // The schedd sends its own ad to all of FLOCK_TO, with or without waiting jobs. Submitter ads go only when needed.
  const arrival = (await arrivalsAt(to, [schedd]))(schedd);

  // Its FLOCK_TO may have a name for that collector which the settings do not know.
  if (targets === undefined || (!isNamed && arrival !== "fresh")) {
    yield {
      result: "failed",
      cause: "not-flocking",
      message: `The schedd ${name} does not flock to pool ${to.name}: its FLOCK_TO is ${targets ?? "empty"}.`,
      cure: `Add ${(await collectorFor(from, to)) ?? "that pool's collector"} to FLOCK_TO on its host, and run condor_reconfig there.`,
    };
    return;
  }
  yield ok(`The schedd ${name} flocks to ${targets}.`);
  yield arrival === "fresh"
    ? ok(`Pool ${to.name} has its latest ad, so it accepts the schedd's token.`)
    : notAccepted(schedd, to, listing, arrival === "stale");
  if (arrival !== "fresh") yield* checkTrustDomains(schedd, from, to);
  yield* checkCallBack(schedd, to, listing);
  yield* checkMachines(schedd, from, to);

  const running = listing.slots.filter((ad) => ad.string("GlobalJobId")?.startsWith(`${name}#`)).length;
  if (running > 0) yield ok(`Pool ${to.name} is running ${count(running, "job")} of ${name}.`);
};

function notAccepted(schedd: ClassAd, to: End, listing: Listing, isStale: boolean): LinkCheck {
  const name = nameOf(schedd);
  if (startedSince(listing, [schedd])) {
    const message = `The collector of pool ${to.name} has just started, and ${name} has not reported since.`;
    return { result: "unknown", cause: "cannot-see", message, cure: "Verify again in five minutes." };
  }
  const sign = isStale ? "no longer gets the ads of" : "has no ad of";
  return {
    result: "failed",
    cause: "flock-token",
    message: `Pool ${to.name} ${sign} the schedd ${name}, so no job flocks. Most likely its flocking token is missing, expired or not allowed.`,
    cure:
      `Have the admin of ${to.name} make a token with "condor_token_create -identity NAME -authz ADVERTISE_SCHEDD -authz READ", ` +
      // A list with NAME alone would stand in for ALLOW_DAEMON, and shut the pool's own schedds out.
      'and set "ALLOW_ADVERTISE_SCHEDD = $(ALLOW_ADVERTISE_SCHEDD:$(ALLOW_DAEMON)), NAME" on its manager. ' +
      "Put the token in /etc/condor/tokens.d on the schedd's host, and run condor_reconfig on both. " +
      "If it is there, read the SchedLog, and check the firewalls on the way.",
    detail: isStale ? "The ad that condor_status still shows there is an old one." : undefined,
  };
}

/** The other pool's negotiator calls the schedd, and CCB needs one side that can be called. */
function* checkCallBack(schedd: ClassAd, to: End, listing: Listing): Iterable<LinkCheck> {
  const [own, manager] = [addressOf(schedd), listing.collector && addressOf(listing.collector)];
  const name = nameOf(schedd);
  const isServed = listing.slots.some((ad) => ad.string("GlobalJobId")?.startsWith(`${name}#`));
  if (!own || !manager || isServed) return;
  if (hiddenFrom(manager, name, [])(schedd)) {
    yield {
      result: "unknown",
      cause: "nat-without-ccb",
      message: `The schedd ${name} has a private address and no CCB, so the negotiator of pool ${to.name} may be unable to call it.`,
      cure: "Send a probe. If that fails, set CCB_ADDRESS on the schedd's host to a collector that both pools reach, or use Condor-C.",
    };
  }
  const isApart = (ad: ClassAd) => {
    const address = addressOf(ad);
    return address?.brokered && (address.networkName === undefined || address.networkName !== own.networkName);
  };
  if (own.brokered && listing.slots.some(isApart)) {
    yield {
      result: "unknown",
      cause: "nat-without-ccb",
      message: `Both the schedd ${name} and machines of pool ${to.name} use CCB, which cannot join two hosts that are each behind NAT.`,
      cure: "Send a probe. If that fails, use Condor-C to a schedd of that pool.",
    };
  }
}
