import type { Command } from "commander";
import { DEFAULT_WAIT_SECONDS } from "../../../pools/links/probe/action";
import { wholeNumber } from "../../numbers";
import { formatOption } from "../../output";
import { withConsentOptions } from "../change";
import { interruptible } from "../interruptible";
import { listLinks } from "./list";
import type { LinkOptions } from "./shared";
import { verify, type VerifyOptions } from "./verify";

export function addLinkCommands(program: Command): void {
  withLinkOptions(program.command("links"))
    .description("list the links between pools, with the health of each")
    .action((options: LinkOptions) => interruptible((signal) => listLinks(options, signal)));

  withConsentOptions(withLinkOptions(program.command("verify")))
    .description("verify each link between pools, and say how to cure it")
    .argument("[link...]", "the links, if not all")
    .option("--probe", "also send a tiny job over each link that carries jobs")
    .option("--wait <seconds>", `how long a probe may take (default: ${DEFAULT_WAIT_SECONDS})`, wholeNumber)
    .action((names: string[], options: VerifyOptions) => interruptible((signal) => verify(names, options, signal)));
}

function withLinkOptions(command: Command): Command {
  return command
    .option("--settings <file>", "the settings file, in place of your own poolkeeper.jsonc")
    .addOption(formatOption("text", "json"));
}
