/** What a pool's daemons run now, as far as their ads do not say. */
import type { ClassAd } from "../../classad/ad";
import { UserError } from "../../text/errors";
import { isAskable } from "../../tools/condor-config-val";
import { limitTo } from "../limit";
import type { Access, Pool } from "../pool";
import { readKnobs } from "../running-config";
import { isOneOf, SCHEDD_TYPE } from "../sources/ad-types";
import type { WholePool } from "../whole-pool";
import { type Knobs, variantsOf } from "./knobs";
import { type Daemon, LISTED_KINDS, SCHEDD_KNOBS, SLOT_KNOBS } from "./policies";
import { slotTypeOf, startdOf } from "./slot-policy";

export interface Running {
  /** By name, those that answered. */
  readonly schedd: ReadonlyMap<string, Knobs>;
  readonly startd: ReadonlyMap<string, Knobs>;
  readonly scheddAds: readonly ClassAd[];
  /** Why some or all are missing. */
  readonly gaps: Readonly<Record<Daemon, readonly string[]>>;
}

/** A pool may have thousands, and nearly always they share their policy. */
const STARTDS_ASKED = 8;
const AT_ONCE = 8;

export function notRead(why: string): Running {
  return { schedd: new Map(), startd: new Map(), scheddAds: [], gaps: { schedd: [why], startd: [why] } };
}

/** A daemon that fails is a gap, and does not cost the others' answers. */
export async function readRunning({ source, access }: Pool, ads: WholePool, signal?: AbortSignal): Promise<Running> {
  const scheddAds = await source.daemons({ constraint: isOneOf([SCHEDD_TYPE]) }, signal).catch((error: unknown) => {
    if (error instanceof UserError && !signal?.aborted) return [];
    throw error;
  });
  if (!access) return { ...notRead("A snapshot does not record what the daemons run."), scheddAds };

  const types = [...new Set(ads.slots.map(slotTypeOf))];
  const slotKnobs = ["", ...types].flatMap((type) => SLOT_KNOBS.map((knob) => type + knob));
  const schedds = ads.queues.map(({ schedd }) => schedd);
  const [schedd, startd] = await Promise.all([
    askEach(schedds, (name) => readSchedd(access, name, signal)),
    askEach(sampleOf(ads.slots), (name) => read(access, `startd/${name}`, slotKnobs, signal)),
  ]);
  signal?.throwIfAborted();
  return {
    schedd: schedd.answers,
    startd: startd.answers,
    scheddAds,
    gaps: { schedd: schedd.gaps, startd: startd.gaps },
  };
}

/** Spread over the machines that run jobs, since it is their policy that could evict one. */
function sampleOf(slots: readonly ClassAd[]): string[] {
  const claimed = slots.filter((slot) => slot.lookup("GlobalJobId"));
  const names = [...new Set((claimed.length > 0 ? claimed : slots).map(startdOf))].sort();
  const step = Math.ceil(names.length / STARTDS_ASKED);
  return names.filter((_, index) => index % step === 0);
}

async function readSchedd(access: Access, name: string, signal?: AbortSignal): Promise<Knobs> {
  const fixed = await read(access, `schedd/${name}`, SCHEDD_KNOBS, signal);
  const warnings = variantsOf("SUBMIT_REQUIREMENT", fixed).map((knob) => `${knob}_IS_WARNING`);
  const named = [...LISTED_KINDS.flatMap((kind) => variantsOf(kind, fixed)), ...warnings].filter(
    (knob) => isAskable(knob) && !SCHEDD_KNOBS.includes(knob),
  );
  return named.length === 0 ? fixed : { ...fixed, ...(await read(access, `schedd/${name}`, named, signal)) };
}

async function read(access: Access, target: string, names: readonly string[], signal?: AbortSignal): Promise<Knobs> {
  const knobs = await readKnobs(access, target, [...new Set(names)], signal);
  return Object.fromEntries([...knobs].map(([name, { value }]) => [name, value]));
}

async function askEach(names: readonly string[], ask: (name: string) => Promise<Knobs>) {
  const [answers, gaps, inTurn] = [new Map<string, Knobs>(), [] as string[], limitTo(AT_ONCE)];
  const askOne = async (name: string) => {
    try {
      answers.set(name, await ask(name));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      gaps.push(error.message);
    }
  };
  await Promise.all(names.map((name) => inTurn(() => askOne(name))));
  return { answers, gaps };
}

/** For a startd that was not asked, it is what all the others said, if they agree. */
export function startdKnobs({ startd }: Running): (name: string) => Knobs | undefined {
  const [first] = startd.values();
  const agree = new Set([...startd.values()].map((knobs) => JSON.stringify(knobs))).size === 1;
  return (name) => startd.get(name) ?? (agree ? first : undefined);
}
