import type { ClassAd } from "../../../classad/ad";
import { count, someOf } from "../../../text/wording";
import { FORWARDED_TYPES } from "../../settings/links";
import { SCHEDD_TYPE } from "../../sources/ad-types";
import type { End } from "../end";
import type { LinkCheck } from "../health";
import { isSameName, itemsOf, type Listing, nameOf } from "../listing";
import { type Checker, collectorFor, listingOf, ok } from "./check";
import { arrivalsAt, startedSince } from "./copies";

const [HOSTS, TYPES, FILTERING] = ["CONDOR_VIEW_HOST", "CONDOR_VIEW_CLASSAD_TYPES", "COLLECTOR_FORWARD_FILTERING"];
const SET_TYPES = `Set "${TYPES} = $(${TYPES}) ${FORWARDED_TYPES}"`;

export const checkForward: Checker = async function* (_link, from, to) {
  const [source, meta] = await Promise.all([listingOf(from), listingOf(to)]);
  // Parts of slots come and go between two looks.
  const slots = source.slots.filter((ad) => ad.string("SlotType") !== "Dynamic");
  const [schedds, masters] = [source.schedds, source.ofType("DaemonMaster")];
  const all = [...slots, ...schedds, ...masters];
  if (!source.collector || all.length === 0) {
    const message = `Pool ${from.name} lists too little to compare with pool ${to.name}.`;
    yield { result: "unknown", cause: "cannot-see", message, cure: "If it has just started, wait five minutes." };
    return;
  }
  const [knobs, arrivalOf] = await Promise.all([
    from.knobs(source.collector, [HOSTS, TYPES, FILTERING]),
    arrivalsAt(to, all),
  ]);
  // A filtering collector passes a slot's ad on only when it changes, so there an old copy is no fault.
  const isFiltered = isSameName(knobs.get(FILTERING), "true");
  const lacking = (ads: readonly ClassAd[]) =>
    ads.filter(
      (ad) => arrivalOf(ad) === "missing" || (arrivalOf(ad) === "stale" && !(isFiltered && slots.includes(ad))),
    );
  const mend = `${SET_TYPES} on the central manager of ${from.name}, and run condor_reconfig there.`;

  // A schedd's ad can get there through a pool that it flocks to, so it does not show that this link works.
  const witnesses = slots.length + masters.length > 0 ? [...slots, ...masters] : schedds;
  if (knobs.get(HOSTS) === undefined || lacking(witnesses).length === witnesses.length) {
    const isStale = witnesses.some((ad) => arrivalOf(ad) === "stale");
    const hasNoSlots = slots.length === 0 && meta.isNamedIn(knobs.get(HOSTS)) && !knobs.has(TYPES);
    if (!hasNoSlots) {
      yield await notArriving(from, to, meta, { hosts: knobs.get(HOSTS), isStale, isYoung: startedSince(meta, all) });
      return;
    }
  }
  yield ok(`The collector of pool ${from.name} forwards to ${knobs.get(HOSTS) ?? ""}.`);

  const sendsSchedds = itemsOf(knobs.get(TYPES)).some((type) => isSameName(type, SCHEDD_TYPE));
  const hasAllSchedds = lacking(schedds).length === 0;
  if (schedds.length > 0 && !sendsSchedds) {
    yield {
      result: hasAllSchedds ? "warning" : "failed",
      cause: "empty-queues",
      message: hasAllSchedds
        ? `Pool ${from.name} does not forward its schedds' ads. Pool ${to.name} has them for now, from earlier or by another way.`
        : `Pool ${from.name} does not forward its schedds' ads, so pool ${to.name} shows its queues as empty, with no error.`,
      cure: mend,
    };
  }
  const kinds = { slot: slots, schedd: sendsSchedds ? schedds : [], master: masters };
  for (const [noun, ads] of Object.entries(kinds)) {
    const lacks = lacking(ads);
    if (lacks.length === 0) continue;
    yield {
      result: "warning",
      cause: "missing-ads",
      message: `Pool ${to.name} lacks the latest ads of ${count(lacks.length, noun)}: ${someOf(lacks.map(nameOf), 3)}.`,
      cure: `If the link is new, wait five minutes. Otherwise: ${mend} Its token must allow each kind of ad.`,
    };
  }
  if (lacking(all).length === 0) {
    const totals = `${count(slots.length, "slot")}, ${count(schedds.length, "schedd")} and ${count(masters.length, "master")}`;
    yield ok(`Pool ${to.name} has the latest ads of all that ${from.name} lists: ${totals}.`);
  }
};

interface Signs {
  readonly hosts: string | undefined;
  readonly isStale: boolean;
  readonly isYoung: boolean;
}

async function notArriving(from: End, to: End, meta: Listing, { hosts, isStale, isYoung }: Signs): Promise<LinkCheck> {
  const detail = isStale ? `The ads that ${to.name} still shows are old ones.` : undefined;
  if (!meta.isNamedIn(hosts)) {
    return {
      result: "failed",
      cause: "not-forwarding",
      message: `Pool ${from.name} does not forward to pool ${to.name}: its ${HOSTS} is ${hosts ?? "empty"}.`,
      cure: `Add ${(await collectorFor(from, to)) ?? "that collector"} to ${HOSTS} on its central manager, and run condor_reconfig there.`,
      detail,
    };
  }
  if (isYoung) {
    const message = `The collector of pool ${to.name} has just started, and pool ${from.name} has sent nothing since.`;
    return { result: "unknown", cause: "cannot-see", message, cure: "Verify again in five minutes." };
  }
  return {
    result: "failed",
    cause: "forward-token",
    message: `Pool ${to.name} gets no ads from pool ${from.name}, which is set to forward them. Most likely the forwarding token is missing, expired or not allowed.`,
    cure:
      `The central manager of ${from.name} needs a token that ${to.name} signed, in /etc/condor/tokens.d. ` +
      "Connect Pools (poolkeeper recipe connect) gives the commands. If it is in place, read both CollectorLogs, and check the firewalls on the way.",
    detail,
  };
}
