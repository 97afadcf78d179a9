import type { Action } from "../../../pools/actions/action";
import { type Plan, planAction } from "../../../pools/actions/plan";
import type { SlurmSettings } from "../../../pools/settings/slurm";
import { UserError } from "../../../text/errors";
import { count, someOf } from "../../../text/wording";
import type { ToolCall } from "../../../tools/call";
import { scheddJobs } from "../../../tools/condor-q";
import { SUBMIT_TOOLS, submitOwn } from "../../submit-own";
import { isNewer, ownedBy, TAG_VERSION } from "../../tags";
import type { Guest } from "../guest";
import type { Launch, Pilot, PilotRequest } from "../model";
import type { Sight } from "../observe";
import { toPilot } from "../pilot-job";
import { pilotSubmitText } from "../pilot-submit";
import { capPassed, usageOf } from "../plan/caps";

const MOST_REASONS = 10;
const COUNTED = ["ClusterId", "ProcId", "JobStatus", "NumJobStarts", "RequestCpus", TAG_VERSION];

/** All in one submission, which the schedd takes whole or not at all. So no gang is ever left half launched. */
export function planSubmission(
  guest: Guest,
  sight: Sight,
  launches: readonly Launch[],
  signal?: AbortSignal,
): Promise<Plan> {
  const requests = launches.flatMap(({ pilots }) => pilots);
  const target = count(requests.length, "slurmd pilot");
  const action: Action<object> = {
    noun: "submission",
    tools: SUBMIT_TOOLS,
    verb: () => "Launch",
    async prepare(_access, _names, _options, signal) {
      const text = pilotSubmitText(guest.settings, requests);
      const consequences = reasonsOf(launches);
      const step = await submitOwn(sight.queue, { target, text, consequences }, signal);
      const forJobs = launches.some(({ jobs }) => jobs.length > 0);
      const calls = [lastLook(guest, sight, requests, forJobs), ...step.calls];
      return { steps: [{ ...step, calls }], refusals: new Map() };
    },
  };
  return planAction(guest.pool, { name: "slurm-launch", action, options: {} }, [target], signal);
}

export function reasonsOf(launches: readonly Launch[]): string[] {
  const rest = launches.length - MOST_REASONS;
  const more = rest > 0 ? [`${rest} more are for other jobs.`] : [];
  return [...launches.slice(0, MOST_REASONS).map(({ reason }) => reason), ...more];
}

/** Throws if these pilots and the requests together would pass a cap. */
export function checkCaps({ caps }: SlurmSettings, pilots: readonly Pilot[], requests: readonly PilotRequest[]): void {
  const used = usageOf(pilots.filter(({ state }) => state !== "leaving"));
  const passed = capPassed(caps, used, usageOf(requests));
  if (passed === undefined) return;
  const now = `Now: ${count(used.pilots, "pilot")}, with ${count(used.cores, "core")}.`;
  throw new UserError(`That would pass ${passed}. ${now} Ask for less, retire a pilot, or raise "caps".`);
}

/** A plan can wait for an answer, and a killed controller's last submission can land late. This runs just before ours. */
function lastLook(
  { settings, tag }: Guest,
  sight: Sight,
  requests: readonly PilotRequest[],
  forJobs: boolean,
): ToolCall<void> {
  const selection = { constraint: ownedBy(tag), attributes: COUNTED };
  const query = scheddJobs(sight.queue.access.collector, sight.schedd, selection);
  const known = new Set(sight.pilots.map(({ id }) => id));
  return {
    ...query,
    gist: "count the pilots once more",
    parseFailure: undefined,
    parse(output) {
      const ads = query.parse(output);
      checkCaps(
        settings,
        ads.map((ad) => toPilot(settings, ad)),
        requests,
      );
      const fresh = ads.flatMap((ad) => (isNewer(ad) ? [] : toPilot(settings, ad).id)).filter((id) => !known.has(id));
      if (!forJobs || fresh.length === 0) return;
      throw new UserError(`Pilot ${someOf(fresh)} was launched meanwhile, perhaps for the same jobs. Plan again.`);
    },
  };
}
