import type { ClassAd } from "../../classad/ad";
import type { Range } from "../../tools/ad-file";
import { type Identity, IDENTITY_ATTRIBUTES, identityOf } from "../sources/identity";

/** When a daemon or a tool last touched an ad. */
const CLOCKS = ["LastHeardFrom", "MyCurrentTime", "ServerTime"];

export const INDEXED_ATTRIBUTES = [...IDENTITY_ATTRIBUTES, ...CLOCKS];

/** Where the ads of a file are. It keeps five numbers for each, and nothing of the ad. */
export class AdIndex {
  /** In seconds since 1970, or 0 if no ad says. */
  latestTime = 0;
  /** False for a file whose positions the reader cannot give. */
  seekable = true;
  private readonly groups = new Map<string, number[]>();
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private readonly names: number[] = [];
  private readonly jobIds: number[] = [];

  get groupNames(): string[] {
    return [...this.groups.keys()];
  }

  add(ad: ClassAd, group: string, start: number, end: number): void {
    const members = this.groups.get(group) ?? [];
    if (members.push(this.starts.length) === 1) this.groups.set(group, members);
    const { name, jobId } = identityOf(ad);
    this.starts.push(start);
    this.ends.push(end);
    this.names.push(hash(name));
    this.jobIds.push(hash(jobId));
    for (const clock of CLOCKS) this.latestTime = Math.max(this.latestTime, ad.number(clock) ?? 0);
  }

  /** The ads of a group that may have this identity. Neighbours make one range. */
  rangesOf(group: string, { name, jobId }: Identity): Range[] {
    const [hashes, wanted] = jobId === undefined ? [this.names, hash(name)] : [this.jobIds, hash(jobId)];
    const ranges: { start: number; end: number }[] = [];
    for (const position of this.groups.get(group) ?? []) {
      if (wanted !== UNKNOWN && hashes[position] !== wanted && hashes[position] !== UNKNOWN) continue;
      const [start = 0, end = 0] = [this.starts[position], this.ends[position]];
      const last = ranges.at(-1);
      if (last?.end === start) last.end = end;
      else ranges.push({ start, end });
    }
    return ranges;
  }
}

/** An identity that is no literal must be evaluated to be known. */
const UNKNOWN = -1;

/** FNV-1a, cut to what V8 stores without a box. */
function hash(text: string | undefined): number {
  if (text === undefined) return UNKNOWN;
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return sum >>> 2;
}
