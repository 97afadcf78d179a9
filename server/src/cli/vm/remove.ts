import type { Command } from "commander";
import { planRemoveGuests } from "../../provision/vm/submit/removal";
import { type EntryOptions, withEntryOptions } from "../choose-entry";
import { carryOutPlan, type ChangeOptions, withConsentOptions } from "../pools/change";
import { interruptible } from "../pools/interruptible";
import { chooseFleet, FLEETS } from "./choose-fleet";

export function addRemove(vm: Command): void {
  withConsentOptions(withEntryOptions(FLEETS, vm.command("remove")))
    .description("power guests down, and remove their VM jobs")
    .argument("<guest...>", "a guest's name, or its VM job's id, such as 12.0")
    .action((names: string[], options: EntryOptions & ChangeOptions) =>
      interruptible(async (signal) =>
        carryOutPlan(await planRemoveGuests(chooseFleet(options), names, signal), options, signal),
      ),
    );
}
