/** Every knob of every known release, by name. */
import { existsIn } from "./history";
import type { Knob } from "./knob";
import { type Entry, loadEntries, toKnob } from "./knob-data";
import { lazy, perRelease } from "./lazy";
import { isComposed, NamePattern } from "./name-pattern";
import type { Release } from "./release";
import { adviceOnRemoved } from "./removals";

export type { Knob, KnobType, Scope } from "./knob";

const entries = lazy(loadEntries);

const patterns = lazy(() =>
  [...entries().values()]
    .filter(({ name }) => isComposed(name))
    .map((entry) => new NamePattern(toKnob(entry)))
    .sort((a, b) => NamePattern.bySpecificity(a, b)),
);

/** The fixed names that have been asked for, in upper case. */
const resolved = new Map<string, Knob>();

/** In any release and any case. The name has no `SUBSYS.` prefix. */
export function findKnob(name: string): Knob | undefined {
  const key = name.toUpperCase();
  const known = resolved.get(key);
  if (known) return known;

  const entry = entries().get(key);
  if (!entry || isComposed(key)) return withAdvice(key, slotPolicy(key) ?? findComposed(key)?.knob);
  const knob = withAdvice(key, fixedKnob(key, entry));
  if (knob) resolved.set(key, knob);
  return knob;
}

function findComposed(key: string): { knob: Knob; pattern: NamePattern } | undefined {
  for (const pattern of patterns()) {
    const knob = pattern.match(key);
    if (knob) return { knob, pattern };
  }
  return undefined;
}

/** `SCHEDD_LOG` is listed by name, and is also a case of `<SUBSYS>_LOG`, which tells the rest about it. */
function fixedKnob(key: string, entry: Entry): Knob {
  const own = toKnob(entry);
  const composed = findComposed(key);
  if (!composed || composed.knob.loose) return own;

  // HTCondor reads the name for as long as it composes such names, whenever its source spelled this one out.
  const { since, removed } = composed.knob;
  // JOB_TRANSFORM_NAMES only looks like a case of JOB_TRANSFORM_<Name>.
  if (composed.pattern.freeParts > 0 && !entry.indirect) {
    // SYSTEM_PERIODIC_HOLD_REASON is older than SYSTEM_PERIODIC_HOLD_<Name>.
    return { ...own, since: entry.since !== undefined && own.since < since ? own.since : since, removed };
  }

  const described = entry.summary !== undefined || entry.enforced !== undefined;
  const stated = Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined));
  return { ...composed.knob, ...stated, since, removed, type: described ? own.type : composed.knob.type };
}

/** `SLOT_TYPE_2_START` is `START` for some of the slots. */
function slotPolicy(key: string): Knob | undefined {
  const rest = /^SLOT_TYPE_\d+_(?!SLOT_TYPE_)(\w+)$/.exec(key)?.[1];
  const knob = rest === undefined ? undefined : findKnob(rest);
  return knob?.scope?.my === "machine" ? { ...knob, name: `SLOT_TYPE_<N>_${knob.name}` } : undefined;
}

function withAdvice(key: string, knob: Knob | undefined): Knob | undefined {
  return knob?.removed === undefined ? knob : { ...knob, instead: knob.instead ?? adviceOnRemoved(key) };
}

const nameable = lazy(() => {
  const spelledOut = patterns().flatMap((pattern) => pattern.names());
  const fixed = [...entries().values()].map(({ name }) => name).filter((name) => !isComposed(name));
  const names = new Map([...spelledOut, ...fixed].map((name) => [name.toUpperCase(), name]));
  return [...names.values()].flatMap((name) => {
    const knob = findKnob(name);
    return knob ? [{ ...knob, name }] : [];
  });
});

/** The fixed names that a release reads, and the composed ones that can be spelled out. */
export const knobsOf: (release: Release) => readonly Knob[] = perRelease((release) =>
  nameable().filter((knob) => existsIn(knob, release)),
);

/** Of all releases, the most specific first. */
export function composedKnobs(): readonly Knob[] {
  return patterns().map(({ knob }) => knob);
}

/** `SCHEDD.MAX_JOBS_RUNNING` sets the knob after the dot, for one daemon. In `GROUP_QUOTA_a.b` the dot is the name's. */
export function withoutPrefix(name: string): string {
  const group = /(?:^|\.)(GROUP_(?:QUOTA|PRIO_FACTOR|AUTOREGROUP|ACCEPT_SURPLUS)_.*)/i.exec(name)?.[1];
  return group ?? name.slice(name.lastIndexOf(".") + 1);
}
