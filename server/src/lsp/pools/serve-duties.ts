import { whyReadOnly } from "../../pools/pool";
import { planInstall } from "../../provision/controller/install/install";
import { planStop } from "../../provision/controller/install/stop";
import { UserError } from "../../text/errors";
import {
  type Candidates,
  type DutyCommand,
  GetDutyCandidates,
  PlanControllerStart,
  PlanControllerStop,
} from "../protocol";
import type { Duties } from "./duties/duties";
import type { Service } from "./service";

/** Each request reads the settings first, since nothing tells us when another program edits them. */
export function serveDuties({ requests, duties, plans, settingsFile, reloadSettings }: Service): void {
  requests.on(GetDutyCandidates, ({ command }) => {
    reloadSettings();
    return candidatesFor(duties, command);
  });
  requests.on(PlanControllerStart, async ({ duty, as }, signal) => {
    reloadSettings();
    const [monitor, file] = [duties.get(duty), settingsFile()];
    if (file === undefined) throw new UserError("The settings file has gone. Refresh the views.");
    return plans.offer(await planInstall(monitor.duty, { as, settingsFile: file }, signal), monitor);
  });
  requests.on(PlanControllerStop, async ({ duty }, signal) => {
    reloadSettings();
    const monitor = duties.get(duty);
    return plans.offer(await planStop(monitor.duty, signal), monitor);
  });
}

/** By the settings alone. The plan says if there is nothing to do. */
function candidatesFor({ monitors, problems }: Duties, command: DutyCommand): Candidates {
  const fit = monitors.filter(({ commands }) => commands.includes(command));
  const none = problems.length > 0 ? problems : ["The settings have none. Add one with Set Up from a Recipe."];
  return {
    candidates: fit
      .filter(({ duty }) => whyReadOnly(duty.pool) === undefined)
      .map(({ id, duty: { pool, tag } }) => ({ pool: pool.name, value: id, label: tag.name, description: tag.kind })),
    notes: fit.length === 0 ? none : [...new Set(fit.flatMap(({ duty }) => whyReadOnly(duty.pool) ?? [])), ...problems],
  };
}
