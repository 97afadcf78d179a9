import path from "node:path";
import { coresOf } from "../../pools/planner/knapsack";
import { type Release, releaseIn } from "../../catalog/release";
import { jobTarget } from "../../pools/actions/targets";
import { messageOf } from "../../pools/errors";
import { checkExpression } from "../../pools/filter";
import { parseCap } from "../../pools/planner/cap";
import { describeDrainPlan, summarise } from "../../pools/planner/describe";
import { describeEnding, describeProgress, isFreed } from "../../pools/planner/describe-progress";
import { followDrains, isPending, type Progress } from "../../pools/planner/follow";
import type { Goal } from "../../pools/planner/goal";
import { eyesOn } from "../../pools/planner/look";
import { planOnPool, roomFor, roomForQueued } from "../../pools/planner/read";
import { type Pool, whyReadOnly } from "../../pools/pool";
import { readSettings } from "../../pools/settings/file";
import { SubmitDescription } from "../../submit/description";
import { jobAdOf } from "../../submit/job-ad";
import { UserError } from "../../text/errors";
import { Disk } from "../../tools/disk";
import { systemHost } from "../../tools/system-host";
import {
  CheckDrainInput,
  ChooseDrains,
  type DrainChoice,
  type DrainChoiceParams,
  type DrainGoal,
  DrainsProgressed,
  FollowDrains,
  GetJobsWantingRoom,
  type Remark,
} from "../protocol";
import type { Service } from "./service";
import { findInEachPool, findJobs } from "./things";

export function servePlanner({ client, requests, fleet, settingsFile, reloadSettings }: Service): void {
  requests.on(ChooseDrains, (params, signal) => {
    reloadSettings();
    const [{ pool }, file] = [fleet.get(params.pool), settingsFile()];
    return choose(pool, params, releaseIn(file === undefined ? undefined : readSettings(file)), signal);
  });
  requests.on(GetJobsWantingRoom, (_params, signal) =>
    findInEachPool(fleet, (monitor) =>
      findJobs(monitor, (schedd, { id, state }) => (state === "idle" ? jobTarget(schedd, id) : undefined), signal),
    ),
  );
  requests.on(CheckDrainInput, (input) =>
    "cap" in input ? checkCap(input.cap) : (checkExpression(input.constraint, "machine") ?? null),
  );
  requests.on(FollowDrains, async ({ id, pool, machines, resumes }, signal) => {
    const monitor = fleet.get(pool);
    const { access } = monitor.pool;
    if (!access) throw new UserError(`Pool ${pool} is a snapshot, so there is nothing to follow.`);
    function onProgress(progress: Progress): void {
      const settled = progress.machines.filter((standing) => !isPending(standing)).length;
      // Sending fails only once the server has gone.
      client
        .sendNotification(DrainsProgressed, { id, settled, message: describeProgress(progress) })
        .catch(() => undefined);
    }
    const last = await followDrains(machines, { eyes: eyesOn(access, signal), resumes, onProgress, signal });
    void monitor.invalidate();
    return { freed: last.machines.every(isFreed), message: describeEnding(last, resumes) };
  });
}

async function choose(
  pool: Pool,
  params: DrainChoiceParams,
  release: Release,
  signal: AbortSignal,
): Promise<DrainChoice> {
  const request = { ...params, goal: await resolve(params.goal, pool, release, signal) };
  const plan = await planOnPool(pool.source, request, release, signal);
  return {
    verdict: plan.verdict,
    summary: summarise(plan),
    report: `${describeDrainPlan(plan, pool.name)}\n`,
    machines: plan.machines.map(({ name }) => name),
    options: plan.options,
    underWay: plan.underWay.map(({ name }) => name),
    capCores: plan.cap.cores,
    drainingCores: plan.cap.drainingCores,
    cores: coresOf(plan.machines),
    capWanted: plan.capWanted,
    readOnly: whyReadOnly(pool),
    snapshot: !pool.access,
  };
}

async function resolve(goal: DrainGoal, { source }: Pool, release: Release, signal: AbortSignal): Promise<Goal> {
  if (goal.kind === "queued") return roomForQueued(source, goal.job, signal);
  if (goal.kind !== "submitFile") return goal;
  const files = new Disk();
  const text = files.read(goal.path);
  if (typeof text === "string") throw new UserError(`${goal.path} cannot be read (${text}). Save it, and try again.`);
  return roomFor(path.basename(goal.path), jobAdOf(new SubmitDescription(text, { host: systemHost(release), files })));
}

function checkCap(cap: string): Remark | null {
  try {
    parseCap(cap);
    return null;
  } catch (error) {
    return { severity: "error", message: messageOf(error) };
  }
}
