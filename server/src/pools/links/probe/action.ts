import { UserError } from "../../../text/errors";
import { duration } from "../../../text/wording";
import { submitJobs } from "../../../tools/condor-submit";
import type { Action, Evidence, Step } from "../../actions/action";
import { unsure } from "../../actions/jobs/evidence";
import { lookUntil } from "../../actions/jobs/look-until";
import { submitterAt } from "../../actions/jobs/submit";
import type { ActionLog } from "../../actions/log";
import { jobTarget } from "../../actions/targets";
import { makePlan, type Plan, planAction } from "../../actions/plan";
import { runPlan } from "../../actions/run";
import { messageOf } from "../../errors";
import { idOf, printId } from "../../jobs/ids";
import { type Members, partition } from "../../model/group";
import { toJob } from "../../model/job";
import { type Access, type Pool, whyReadOnly } from "../../pool";
import { endsFor } from "../end";
import type { LinkReport } from "../health";
import type { Link } from "../link";
import { follow, isCopy, lookAt, type Stage } from "./follow";
import { designProbe, GRACE_SECONDS, type Probe, submitText } from "./job";
import { judgeEnded, judgeStuck } from "./verdict";

export const DEFAULT_WAIT_SECONDS = 300;

interface ProbeOptions {
  readonly links: readonly Link[];
  readonly seconds: number;
  /** For the removal of a probe that did not run. */
  readonly log: ActionLog;
  readonly onProgress: (message: string) => void;
}

/** The links that carry jobs, in groups by the pool that they leave. */
export function probeableByPool(reports: readonly LinkReport[]): Members<Link>[] {
  const carriers = reports.map(({ link }) => link).filter(({ kind }) => kind !== "forward");
  return [...partition(carriers, ({ from }) => from.name).values()];
}

/** Whether both pools take changes. A probe is a job in each. */
export const isOpen = ({ link }: LinkReport) => [link.from, link.to].every((pool) => whyReadOnly(pool) === undefined);

/** One plan for the probes of links that all leave `pool`. Its targets are the links' names. */
export function planProbes(pool: Pool, options: ProbeOptions, signal?: AbortSignal): Promise<Plan> {
  const names = options.links.map(({ name }) => name);
  return planAction(pool, { name: "probe", action: probeLinks, options }, names, signal);
}

const probeLinks: Action<ProbeOptions> = {
  noun: "link",
  tools: ["condor_submit", "condor_q", "condor_history", "condor_rm", "condor_ping"],
  verb: () => "Send a probe job over",
  async prepare(access, _names, options, signal) {
    const endOf = endsFor(signal);
    const refusals = new Map<string, string>();
    const design = async (link: Link) => {
      try {
        const readOnly = whyReadOnly(link.to);
        if (readOnly !== undefined) throw new UserError(readOnly);
        const probe = await designProbe(link, endOf(link.from), endOf(link.to), options.seconds);
        await submitterAt(access, probe.schedd, signal);
        return [{ probe, text: submitText(probe) }];
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        refusals.set(link.name, error.message);
        return [];
      }
    };
    const designs = (await Promise.all(options.links.map(design))).flat();
    // A schedd takes one step at a time, and its probes should wait side by side.
    const steps = [...partition(designs, ({ probe }) => probe.schedd).values()].map((each) =>
      stepFor(each, access, options),
    );
    const consequences = [
      "Each probe is a job of yours that asks for one core, does nothing, and can run only at the far end of its link.",
      `One that has not run within ${duration(options.seconds)}, or when you cancel, is removed with condor_rm. ` +
        `If Poolkeeper is killed, the probe removes itself ${GRACE_SECONDS} s after that time.`,
    ];
    return { steps, refusals, consequences };
  },
};

function stepFor(designs: readonly { probe: Probe; text: string }[], access: Access, options: ProbeOptions): Step {
  const probes = designs.map(({ probe }) => probe);
  return {
    targets: probes.map(({ link }) => link.name),
    consequences: probes.map(({ link, schedd }) => `${link.name}: from the schedd ${schedd} to pool ${link.to.name}.`),
    calls: designs.map(({ probe: { link, schedd }, text }) =>
      submitJobs({
        ...{ collector: access.collector, schedd, target: link.name, text: Buffer.from(text) },
        ...{ folder: undefined, spool: false, macros: {} },
      }),
    ),
    async readBack(targets, signal) {
      const sent = probes.filter(({ link }) => targets.includes(link.name));
      const entries = sent.map(async (probe) => [probe.link.name, await see(probe, access, options, signal)] as const);
      return new Map(await Promise.all(entries));
    },
  };
}

async function see(probe: Probe, access: Access, options: ProbeOptions, signal?: AbortSignal): Promise<Evidence> {
  const { seconds, onProgress, log } = options;
  const onNews = (news: string) => onProgress(`${probe.link.name}: ${news}`);
  const start = Date.now();
  let evidence;
  try {
    const sight = await follow(probe, access, { seconds, onNews }, signal);
    if (sight.stage === "gone") return await judgeEnded(probe, access, (Date.now() - start) / 1000, signal);
    evidence = await judgeStuck(probe, sight, seconds, signal);
  } catch (error) {
    if (!signal?.aborted && !(error instanceof UserError)) throw error;
    evidence = unsure(signal?.aborted ? "The wait was cancelled." : `The probe was lost sight of. ${messageOf(error)}`);
  }
  return { ...evidence, observation: `${evidence.observation} ${await withdraw(probe, access, log)}` };
}

/** Not cancellable, since a cancellation is one of the reasons for it. The router and the grid manager remove the copies. */
async function withdraw(probe: Probe, access: Access, log: ActionLog): Promise<string> {
  try {
    const jobs = (await lookAt(probe, access)).ads.filter((ad) => !isCopy(ad) && toJob(ad).state !== "removed");
    const targets = jobs.map((ad) => jobTarget(probe.schedd, printId(idOf(ad))));
    if (targets.length > 0)
      await runPlan(await makePlan(probe.link.from, { action: "remove", options: {} }, targets), log);
    const isGone = ({ stage }: { stage: Stage }) => stage === "gone";
    if (isGone(await lookUntil(() => lookAt(probe, access), isGone))) return "The probe has been removed.";
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
  return `It may still be in the queue of ${probe.schedd}, and will go by itself.`;
}
