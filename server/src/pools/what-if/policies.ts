/** The knobs whose effect on jobs can be worked out. */

export type Daemon = "schedd" | "startd";

const SLOT_KINDS = ["START", "PREEMPT", "WANT_HOLD", "SUSPEND", "CONTINUE"] as const;
const PERIODIC_KINDS = [
  "SYSTEM_PERIODIC_HOLD",
  "SYSTEM_PERIODIC_RELEASE",
  "SYSTEM_PERIODIC_REMOVE",
  "SYSTEM_PERIODIC_VACATE",
] as const;
/** Each has a list, `KIND_NAMES`, of the variants that count. */
export const LISTED_KINDS = [...PERIODIC_KINDS, "SUBMIT_REQUIREMENT"] as const;

export type Kind = (typeof SLOT_KINDS)[number] | (typeof LISTED_KINDS)[number];

export interface Policy {
  /** In upper case, without a daemon's prefix. */
  readonly knob: string;
  readonly kind: Kind;
  readonly daemon: Daemon;
  /** `MEMORY`, for `SYSTEM_PERIODIC_HOLD_MEMORY`. */
  readonly tag?: string;
}

/** What the startd puts into its own copy of each slot's ad. Of these, only START reaches the collector. */
export const SLOT_KNOBS = [
  ...[...SLOT_KINDS, "WANT_SUSPEND"],
  ...["PREEMPT", "SUSPEND", "CONTINUE", "WANT_SUSPEND"].map((knob) => `${knob}_VANILLA`),
];
export const SCHEDD_KNOBS = [...PERIODIC_KINDS, ...LISTED_KINDS.map((kind) => `${kind}_NAMES`), "SYSTEM_MAX_RELEASES"];

export const SLOT_TYPE = /^SLOT_TYPE_\d+_/;
const NO_TAG = /(?:^|_)(?:NAMES|REASON|SUBCODE|IS_WARNING)$/;

export function policyOf(name: string): Policy | undefined {
  const [, prefix, knob = ""] = /^(?:(SCHEDD|STARTD)\.)?(\w+)$/.exec(name.toUpperCase()) ?? [];
  const policy = slotPolicy(knob) ?? scheddPolicy(knob);
  return prefix === undefined || prefix.toLowerCase() === policy?.daemon ? policy : undefined;
}

function slotPolicy(knob: string): Policy | undefined {
  const bare = knob.replace(SLOT_TYPE, "");
  const kind = SLOT_KINDS.find((each) => each === bare.replace(/_VANILLA$/, ""));
  return kind && SLOT_KNOBS.includes(bare) ? { knob, kind, daemon: "startd" } : undefined;
}

function scheddPolicy(knob: string): Policy | undefined {
  const kind = LISTED_KINDS.find((each) => `${knob}_`.startsWith(`${each}_`));
  if (!kind) return undefined;
  const tag = knob.slice(kind.length + 1);
  if (tag === "") return kind === "SUBMIT_REQUIREMENT" ? undefined : { knob, kind, daemon: "schedd" };
  return NO_TAG.test(tag) ? undefined : { knob, kind, daemon: "schedd", tag };
}
