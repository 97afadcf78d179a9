import type { Command } from "commander";
import { findQueue } from "../../provision/own-jobs";
import { planCancel } from "../../provision/vm/requests/cancel";
import { readLedger } from "../../provision/vm/requests/ledger";
import { notesOnRequests } from "../../provision/vm/requests/notes";
import { type EntryOptions, withEntryOptions } from "../choose-entry";
import { complain, print, printJson, table } from "../output";
import { carryOutPlan, type ChangeOptions, withConsentOptions } from "../pools/change";
import { interruptible } from "../pools/interruptible";
import { chooseFleet, FLEETS } from "./choose-fleet";

export function addRequests(vm: Command): void {
  withEntryOptions(FLEETS, vm.command("requests"))
    .description("list the unfinished requests for guests")
    .action((options: EntryOptions) => interruptible((signal) => list(options, signal)));
  withConsentOptions(withEntryOptions(FLEETS, vm.command("cancel")))
    .description("submit no more guests for a request, and remove those that wait")
    .argument("<request...>", 'as "poolkeeper vm requests" lists it')
    .action((ids: string[], options: EntryOptions & ChangeOptions) =>
      interruptible(async (signal) =>
        carryOutPlan(await planCancel(chooseFleet(options), ids, signal), options, signal),
      ),
    );
}

async function list(options: EntryOptions, signal: AbortSignal): Promise<void> {
  const ledger = await readLedger(await findQueue(chooseFleet(options), signal), signal);
  for (const { message } of notesOnRequests(ledger)) complain(message);
  const requests = ledger.accounts.map(({ id, count, owed, queued, ended, vm }) => ({
    id,
    count,
    owed,
    queued,
    ended,
    vm,
  }));
  const rows = requests.map(({ id, count, owed, queued, ended, vm }) =>
    [id, count, owed, queued, ended, vm.cores, vm.memoryMiB, vm.image].map(String),
  );
  if (options.format === "json") printJson(requests);
  else if (rows.length === 0) complain("No request is unfinished.");
  else print(table(["REQUEST", "GUESTS", "OWED", "QUEUED", "ENDED", "CORES", "MIB", "IMAGE"], rows));
}
