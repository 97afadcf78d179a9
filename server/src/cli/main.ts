import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { UsageError, UserError } from "../text/errors";
import { addCheckCommand } from "./check/command";
import { addEvalCommand } from "./eval/command";
import { addLspCommand } from "./lsp";
import { addMatchCommand } from "./match/command";
import { complain } from "./output";
import { addPoolCommands } from "./pools";

const FAILED = 1;
const WRONG_USAGE = 2;

const program = new Command("poolkeeper")
  .description("Check HTCondor configuration, browse pools and drain machines.")
  .version(version)
  .exitOverride();
addCheckCommand(program);
addEvalCommand(program);
addMatchCommand(program);
addPoolCommands(program);
addLspCommand(program);

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  } else if (error instanceof UserError) {
    complain(`poolkeeper: ${error.message}`);
    process.exitCode = error instanceof UsageError ? WRONG_USAGE : FAILED;
  } else {
    throw error;
  }
});
