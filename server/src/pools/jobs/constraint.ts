/** Sets of jobs as ClassAd expressions. */
import { byId, type JobId } from "./ids";

/** Leaves room within the 32,767 characters of a Windows command line, which is the least that ssh may meet. */
export const LONGEST_SELECTION = 20_000;
const MOST_ALTERNATIVES = 4;

/** Consecutive numbers, and what else must hold for them. */
interface Run {
  readonly from: number;
  to: number;
  readonly also: string | undefined;
}

/** True for these jobs and no others. There must be at least one. */
export function exactly(ids: readonly JobId[]): string {
  const clusters = new Map<number, JobId[]>();
  for (const id of ids.toSorted(byId)) {
    const members = clusters.get(id.cluster);
    if (members) members.push(id);
    else clusters.set(id.cluster, [id]);
  }
  const runs = toRuns([...clusters].map(([cluster, members]) => [cluster, procsOf(members)]));
  return among("ClusterId", runs);
}

/** True for these jobs, and for those between them if naming each would take too long a command. */
export function atLeast(ids: readonly JobId[]): string {
  const exact = exactly(ids);
  if (exact.length <= LONGEST_SELECTION) return exact;
  const from = ids.reduce((least, { cluster }) => Math.min(least, cluster), Infinity);
  const to = ids.reduce((most, { cluster }) => Math.max(most, cluster), 0);
  return among("ClusterId", [{ from, to, also: undefined }]);
}

/** Undefined for the whole cluster. */
function procsOf(members: readonly JobId[]): string | undefined {
  const procs = members.flatMap(({ proc }) => proc ?? []);
  return procs.length < members.length ? undefined : among("ProcId", toRuns(procs.map((proc) => [proc, undefined])));
}

function toRuns(sorted: readonly (readonly [number, string | undefined])[]): Run[] {
  const runs: Run[] = [];
  for (const [number, also] of sorted) {
    const last = runs.at(-1);
    if (last && number <= last.to + 1 && also === last.also) last.to = number;
    else runs.push({ from: number, to: number, also });
  }
  return runs;
}

/** A binary search, since the schedd evaluates it for every job that it has, and serves nobody meanwhile. */
function among(attribute: string, runs: readonly Run[]): string {
  if (runs.length > MOST_ALTERNATIVES) {
    const [lower, upper] = [runs.slice(0, runs.length >> 1), runs.slice(runs.length >> 1)];
    return `${attribute} < ${upper[0]?.from ?? 0} ? (${among(attribute, lower)}) : (${among(attribute, upper)})`;
  }
  const alternatives = runs.map(({ from, to, also }) => {
    const range = from === to ? `${attribute} == ${from}` : `${attribute} >= ${from} && ${attribute} <= ${to}`;
    return also === undefined ? range : `${range} && (${also})`;
  });
  return alternatives.join(" || ");
}
