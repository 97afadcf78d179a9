import type { Command } from "commander";
import { planFill, planRemove } from "../../provision/interactive/by-hand";
import { openStocks, type Stock } from "../../provision/interactive/stock";
import { chooseEntry, type EntryKind, type EntryOptions, withEntryOptions } from "../choose-entry";
import { carryOutPlan, type ChangeOptions, withConsentOptions } from "../pools/change";
import { interruptible } from "../pools/interruptible";
import { showStatus } from "./status";

const STOCKS: EntryKind<Stock> = {
  list: "interactive",
  noun: "placeholder set",
  recipe: "notebooks",
  open: openStocks,
};

type Options = EntryOptions & ChangeOptions;

export function addPlaceholderCommands(program: Command): void {
  const parent = program
    .command("placeholders")
    .description("see, submit and remove the sleeping jobs that hold slots for poolkeeper now");
  const change = (name: string) => withConsentOptions(withEntryOptions(STOCKS, parent.command(name)));

  withEntryOptions(STOCKS, parent.command("status", { isDefault: true }))
    .description("list them, wanted against ready, with their cost and the controller's last decision")
    .action((options: EntryOptions) =>
      interruptible((signal) => showStatus(chooseEntry(STOCKS, options), options, signal)),
    );
  change("fill")
    .description("submit the placeholders that are missing at this hour")
    .action((options: Options) =>
      interruptible(async (signal) =>
        carryOutPlan(await planFill(chooseEntry(STOCKS, options), signal), options, signal),
      ),
    );
  change("remove")
    .description("remove placeholders, unless a caller is taking them")
    .argument("<id...>", "a placeholder's id, such as 12.0")
    .action((ids: string[], options: Options) =>
      interruptible(async (signal) =>
        carryOutPlan(await planRemove(chooseEntry(STOCKS, options), ids, signal), options, signal),
      ),
    );
}
