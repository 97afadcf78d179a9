import type { Command } from "commander";
import { controllerStatus } from "../../provision/controller/status";
import type { Decision } from "../../provision/duty";
import { fleetDuty, survey } from "../../provision/vm/duty";
import type { Fleet } from "../../provision/vm/fleet";
import { UserError } from "../../text/errors";
import { someOf } from "../../text/wording";
import { type EntryOptions, withEntryOptions } from "../choose-entry";
import { describeStatus } from "../controller/status";
import { print, printJson, table } from "../output";
import { interruptible } from "../pools/interruptible";
import { chooseFleet, FLEETS } from "./choose-fleet";

type Shown = Exclude<Awaited<ReturnType<typeof look>>, UserError>;

export function addStatusCommand(vm: Command): void {
  withEntryOptions(FLEETS, vm.command("status"))
    .description("list waiting jobs, VM jobs with their hosts, slots and payloads, and the controller's last decision")
    .action((options: EntryOptions) => interruptible((signal) => showStatus(options, signal)));
}

export function describeDecision({ summary, notes }: Pick<Decision, "summary" | "notes">): string {
  return [summary, ...notes.map(({ level, message }) => `${level}: ${message}`)].join("\n");
}

async function showStatus(options: EntryOptions, signal: AbortSignal): Promise<void> {
  const fleet = chooseFleet(options);
  const { name } = fleet.settings;
  const controller = await controllerStatus(fleetDuty(fleet), signal);
  const seen = await look(fleet, signal);
  if (seen instanceof UserError) {
    if (options.format === "json") printJson({ name, error: seen.message, controller });
    else print(describeStatus(controller));
    throw seen;
  }
  if (options.format === "json") printJson({ name, ...seen, controller });
  else print([describeDecision(seen), ...tablesOf(seen), describeStatus(controller)].join("\n\n"));
}

/** When the VM pool is down, what the controller makes of that is still worth showing. */
async function look(fleet: Fleet, signal: AbortSignal) {
  try {
    const { sight, decision } = await survey(fleet, signal);
    const { waiting, guests, strays, failures } = sight;
    const requests = sight.requests.map(({ id, vm, count, owed, queued, ended }) => {
      return { id, vm, count, owed, queued, ended };
    });
    return { summary: decision.summary, notes: decision.notes, requests, waiting, guests, strays, failures };
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

function tablesOf({ requests, waiting, guests, strays }: Shown): string[] {
  const some = (header: string[], rows: (string | number | undefined)[][]) =>
    rows.length > 0
      ? table(
          header,
          rows.map((row) => row.map((cell) => String(cell ?? ""))),
        )
      : [];
  return [
    some(
      ["REQUEST", "GUESTS", "OWED", "QUEUED", "ENDED"],
      requests.map(({ id, count, owed, queued, ended }) => [id, count, owed, queued, ended]),
    ),
    some(
      ["WAITING", "SUCH AS", "SCHEDD", "SUBMITTER", "CORES", "MIB", "NOTE"],
      waiting.map(({ count, example, schedd, submitter, cores, memoryMiB, obstacle, passedOver }) => [
        ...[count, example, schedd, submitter, cores, memoryMiB],
        obstacle ?? (passedOver ? "passed over" : ""),
      ]),
    ),
    some(
      ["VM JOB", "GUEST", "STANDING", "HOST", "MACHINE", "PAYLOADS"],
      guests.map(({ job, standing, slots, payloads }) => [
        ...[job.id, job.name, standing, job.host, slots[0]?.machine],
        someOf(
          payloads.map(({ id, user = "unknown" }) => `${id} (${user})`),
          3,
        ),
      ]),
    ),
    some(
      ["SLOT OF NO VM JOB", "STATE"],
      strays.map(({ name, state }) => [name, state]),
    ),
  ].flat();
}
