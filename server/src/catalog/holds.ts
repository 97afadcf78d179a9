/** What a hold's code and subcode mean, and what cures it. */
import valueSets from "./data/attribute-values.json";
import holdCures from "./data/hold-cures.json";
import { describeErrno } from "./errno";

interface Entry {
  readonly cure: string;
  /** "errno", "transfer" for an errno or a plug-in's exit code, or "chosen" by whoever wrote the policy. */
  readonly subcode?: string;
  readonly subcodes?: Readonly<Record<string, string | undefined>>;
  readonly attributes?: readonly string[];
}

export interface Hold {
  readonly meaning: string;
  /** What the subcode adds. */
  readonly detail?: string;
  readonly cure: string;
  /** The job's attributes that bear on it. */
  readonly attributes: readonly string[];
}

const ENTRIES: Readonly<Record<string, Entry | undefined>> = holdCures;
const UNKNOWN: Entry = { cure: "Go by the hold reason, mend what it names, and release the job." };
/** A plug-in's exit code is given as a wait status, eight bits up. */
const EXIT_CODE_UNIT = 256;

export function explainHold(code: number, subcode: number): Hold {
  const known = valueSets.holdReason.find(({ value }) => value === code);
  const entry = ENTRIES[code] ?? UNKNOWN;
  return {
    meaning: known?.meaning ?? `Its code, ${code}, is a site's own or a newer release's`,
    detail: subcode === 0 ? undefined : describeSubcode(entry, subcode),
    cure: entry.cure,
    attributes: entry.attributes ?? [],
  };
}

function describeSubcode({ subcode: kind, subcodes }: Entry, subcode: number): string | undefined {
  if (kind === "chosen") return `the policy's author gave it the subcode ${subcode}`;
  if (kind === "transfer" && subcode > 0 && subcode % EXIT_CODE_UNIT === 0) {
    return `a transfer plug-in exited with code ${subcode / EXIT_CODE_UNIT}`;
  }
  return kind !== undefined && subcode > 0 ? describeErrno(subcode) : subcodes?.[subcode];
}
