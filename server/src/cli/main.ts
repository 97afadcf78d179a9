import { CommanderError } from "commander";
import { UsageError, UserError } from "../text/errors";
import { complain } from "./output";
import { loadProgram } from "./program";

const FAILED = 1;
const WRONG_USAGE = 2;

async function main(): Promise<void> {
  const program = await loadProgram(process.argv[2]);
  await program.parseAsync();
}

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

main().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  } else if (error instanceof UserError) {
    complain(`poolkeeper: ${error.message}`);
    process.exitCode = error instanceof UsageError ? WRONG_USAGE : FAILED;
  } else {
    throw error;
  }
});
