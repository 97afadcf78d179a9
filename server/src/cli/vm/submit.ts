import { type Command, Option } from "commander";
import { describePlan } from "../../pools/actions/plan";
import { vmSchema } from "../../pools/settings/vm";
import { draftSubmission, planOrder, previewSubmission } from "../../provision/vm/submit/order";
import { withEntryOptions } from "../choose-entry";
import { mebibytes, wholeNumber } from "../numbers";
import { complain, print, printJson } from "../output";
import { carryOutPlan, withConsentOptions } from "../pools/change";
import { interruptible } from "../pools/interruptible";
import { withReleaseOption } from "../release-option";
import { FLEETS } from "./choose-fleet";
import { orderOf, type SubmitOptions } from "./order";

export function addSubmit(vm: Command): void {
  const { launcher, platform, network } = vmSchema.shape;
  const choice = (flags: string, description: string, field: { unwrap(): { options: string[] } }) =>
    new Option(flags, description).choices(field.unwrap().options);
  const command = vm
    .command("submit")
    .description("submit guests of a fleet, whose settings are the defaults, or plain VM jobs")
    .option("--image <path>", "the guest's disk, on the access point")
    .option("--memory <size>", "of each guest, such as 4G", mebibytes)
    .option("--cores <count>", "of each guest", wholeNumber)
    .addOption(choice("--network <kind>", "how a guest reaches the network", network))
    .option("--count <count>", "how many guests", wholeNumber, 1)
    .addOption(choice("--launcher <launcher>", "an ordinary job that runs QEMU, or the vm universe", launcher))
    .addOption(choice("--platform <system>", "what the hosts run", platform))
    .option("--emulate", "let QEMU emulate where a host has no hypervisor, which is very slow")
    .option("--no-emulate", "do not, whatever the fleet says")
    .option("--requirements <expr>", "what a machine must meet to host a guest")
    .addOption(new Option("--no-fleet", "plain VM jobs that join nothing, though there is a fleet").conflicts("name"))
    .option("--pool <name>", "the pool that runs the VM jobs, if the settings list more than one")
    .option("--schedd <name>", "for plain VM jobs, if the pool has more than one")
    .addOption(new Option("--print", "only print the submit file").conflicts(["yes", "dryRun"]));
  withReleaseOption(command, "the HTCondor release to write the file for (default: that of the pool's tools)");
  withConsentOptions(withEntryOptions(FLEETS, command)).action((options: SubmitOptions) =>
    interruptible((signal) => submit(options, signal)),
  );
}

async function submit(options: SubmitOptions, signal: AbortSignal): Promise<void> {
  const order = await orderOf(options);
  const isJson = options.format === "json";
  if (options.print) {
    const { text } = await draftSubmission(order, signal);
    if (isJson) printJson({ submitFile: text });
    else print(text.trimEnd());
    return;
  }
  const { text, hosts } = await previewSubmission(order, signal);
  const plan = await planOrder(order, signal);
  if (plan.steps.length > 0 && options.dryRun && isJson) {
    const { consequences, commands } = describePlan(plan);
    const target = plan.steps[0]?.targets[0];
    printJson([{ target, result: "planned", consequences, commands, submitFile: text, hosts }]);
    return;
  }
  (options.dryRun && !isJson ? print : complain)([text, hosts.summary, ...hosts.reasons, ""].join("\n"));
  await carryOutPlan(plan, options, signal);
}
