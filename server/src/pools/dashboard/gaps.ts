import { NO_SCHEDD } from "../all-jobs";
import { type Part, PARTS, type Survey } from "./survey";

/** Why the figures that rest on one part of one pool's survey are not whole or not fresh. */
export interface Gap {
  readonly pool: string;
  readonly part: Part;
  /** What is `absent` was not recorded in a snapshot, which is no fault. */
  readonly kind: "loading" | "failed" | "stale" | "absent";
  readonly message: string;
}

/** Beside pools that have schedds, one that never had any only lends its slots, or is a meta collector. */
export function gapsAmong(surveys: readonly Survey[]): Gap[] {
  const gaps = surveys.flatMap(gapsOf);
  const queued = surveys.some(({ readings }) => readings.queues.last);
  return queued ? gaps.filter(({ message }) => message !== NO_SCHEDD) : gaps;
}

function gapsOf({ pool, readings }: Survey): Gap[] {
  return PARTS.flatMap((part) => {
    const { last, failure, absence } = readings[part];
    const gap = (kind: Gap["kind"], message: string): Gap => ({ pool, part, kind, message });
    if (absence !== undefined) return gap("absent", absence);
    if (!last) return failure === undefined ? gap("loading", "Reading…") : gap("failed", failure);
    const stale =
      failure === undefined ? [] : [gap("stale", `What is marked stale is from an earlier reading. ${failure}`)];
    return [...stale, ...(last.data.missing ?? []).map((message) => gap("failed", message))];
  });
}
