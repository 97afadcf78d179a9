/** A schedd tells the collector of its whole queue. These mend its totals, so that pools can be added up. */
import type { ClassAd } from "../../classad/ad";
import { literal } from "../../classad/ast";
import { quoteString } from "../../classad/printer";
import { JOB_TOTALS } from "../model/daemon";
import { toJob } from "../model/job";
import type { Pool } from "../pool";
import { withMarks } from "./marks";
import { glance, readerOf } from "./neighbours";
import { originalsOf, type Queue } from "./trail";
import { WHEREABOUTS_ATTRIBUTES } from "./whereabouts";

const IS_COPY = "RoutedFromJobId =!= undefined || SubmitterGlobalJobId =!= undefined";

/** Finding copies takes a pass over each queue, so it is done only where the settings lead one to expect them. */
export function mayHoldCopies({ name, settings, neighbourhood }: Pool): boolean {
  const links = neighbourhood?.links.filter(({ kind }) => kind === "route" || kind === "condor-c") ?? [];
  return (
    settings.meta === true || links.some(({ kind, from, to }) => to === name || (kind === "route" && from === name))
  );
}

/** The ad as it is if the schedd has no copies, and marked if it does not answer. */
export async function countWithoutCopies(queue: Queue, ad: ClassAd, signal?: AbortSignal): Promise<ClassAd> {
  if (JOB_TOTALS.every(([, attribute]) => !ad.number(attribute))) return ad;
  const { pool, schedd } = queue;
  const ask = (constraint: string, attributes: readonly string[]) =>
    glance(pool, schedd, (soon) => readerOf(pool).source.jobs(schedd, { constraint, attributes }, soon), signal);
  const uncorrected = () => withMarks(ad, { uncorrected: "The schedd was slow or did not answer." });
  const copies = await ask(IS_COPY, ["ClusterId", "ProcId", "JobStatus", ...WHEREABOUTS_ATTRIBUTES]);
  if (!copies) return uncorrected();
  const originals = await originalsOf(queue, copies, signal);
  if (originals.size === 0) return ad;
  // The collector's totals lag, so a fresh count cannot be taken away from them.
  const others = await ask(`!(${IS_COPY})`, ["JobStatus"]);
  if (!others) return uncorrected();
  const states = [...others, ...copies.filter((copy) => !originals.has(copy))].map((job) => toJob(job).state);
  return withTotals(
    ad,
    (state) => states.filter((each) => (each === "transferring" ? "running" : each) === state).length,
  );
}

/** For a schedd that flocks here. Each of its users tells this collector how many jobs run in this pool. */
export async function countVisitors({ pool, schedd }: Queue, ad: ClassAd, signal?: AbortSignal): Promise<ClassAd> {
  const selection = { constraint: `ScheddName == ${quoteString(schedd)}`, attributes: ["RunningJobs"] };
  const users = await pool.source.users(selection, signal);
  const running = users.reduce((sum, user) => sum + (user.number("RunningJobs") ?? 0), 0);
  return withTotals(ad, (state) => (state === "running" ? running : 0));
}

export function withTotals(ad: ClassAd, count: (state: string) => number): ClassAd {
  return ad.with(JOB_TOTALS.map(([state, attribute]) => [attribute, literal(BigInt(count(state)))]));
}
