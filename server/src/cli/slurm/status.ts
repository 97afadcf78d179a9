import { controllerStatus } from "../../provision/controller/status";
import { slurmDuty } from "../../provision/slurm/duty";
import type { Guest } from "../../provision/slurm/guest";
import { type Joined, joinUp, summarise } from "../../provision/slurm/join";
import { observe } from "../../provision/slurm/observe";
import { planPilots } from "../../provision/slurm/plan";
import { describeSize } from "../../provision/slurm/plan/size";
import { UserError } from "../../text/errors";
import { someOf } from "../../text/wording";
import type { SlurmJob } from "../../tools/slurm/records";
import type { EntryOptions } from "../choose-entry";
import { describeStatus } from "../controller/status";
import { print, printJson, table } from "../output";
import { chooseGuest } from "./choose-guest";

export async function showStatus(options: EntryOptions, signal: AbortSignal): Promise<void> {
  const guest = chooseGuest(options);
  const controller = await controllerStatus(slurmDuty(guest), signal);
  const seen = await look(guest, signal);
  if (options.format === "json")
    printJson({
      name: guest.settings.name,
      ...(seen instanceof UserError ? { error: seen.message } : seen),
      controller,
    });
  else
    print(
      [...(seen instanceof UserError ? [] : [seen.summary, ...tablesOf(seen)]), describeStatus(controller)].join(
        "\n\n",
      ),
    );
  if (seen instanceof UserError) throw seen;
}

/** When Slurm is down, what the controller makes of that is still worth showing. */
async function look(guest: Guest, signal: AbortSignal) {
  try {
    const sight = await observe(guest, signal);
    return { summary: summarise(sight), ...joinUp(sight, planPilots(sight)) };
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

function tablesOf({ waiting, pilots, otherNodes }: Joined): string[] {
  const ids = (jobs: readonly SlurmJob[]) =>
    someOf(
      jobs.map(({ id }) => id),
      4,
    );
  const some = (header: string[], rows: string[][]) => (rows.length > 0 ? table(header, rows) : []);
  return [
    some(
      ["WAITING", "USER", "NAME", "OUTCOME", "WHY"],
      waiting.map(({ job, verdict }) => [
        job.id,
        job.user,
        job.name,
        verdict?.outcome ?? "",
        verdict?.reason ?? job.reason,
      ]),
    ),
    some(
      ["PILOT", "STANDING", "SIZE", "MACHINE", "NODE", "JOBS", "NOTE"],
      pilots.map(({ pilot, node, jobs, standing }) => [
        ...[pilot.id, standing, describeSize(pilot), pilot.machine ?? "", node?.name ?? "", ids(jobs)],
        pilot.holdReason ?? node?.reason ?? "",
      ]),
    ),
    some(
      ["OTHER NODE", "STATE", "JOBS", "NOTE"],
      otherNodes.map(({ node, jobs, stale }) => [
        node.name,
        node.states.join("+"),
        ids(jobs),
        stale ? "its pilot is gone" : (node.reason ?? ""),
      ]),
    ),
  ].flat();
}
