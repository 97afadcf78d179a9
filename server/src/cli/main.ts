import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { UsageError, UserError } from "../text/errors";
import { complain } from "./output";

const FAILED = 1;
const WRONG_USAGE = 2;

/** A run loads only the command that it names. Loading them all takes as long as starting Node. */
const COMMANDS = new Map<string, () => Promise<(program: Command) => void>>([
  ["check", async () => (await import("./check/command")).addCheckCommand],
  ["config", async () => (await import("./config")).addConfigCommand],
  ["eval", async () => (await import("./eval/command")).addEvalCommand],
  ["match", async () => (await import("./match/command")).addMatchCommand],
  ["slots", async () => (await import("./pools/slots")).addSlotsCommand],
  ["jobs", async () => (await import("./pools/jobs")).addJobsCommand],
  ["drain", async () => (await import("./pools/drain")).addDrainCommand],
  ["lsp", async () => (await import("./lsp")).addLspCommand],
]);

async function main(): Promise<void> {
  const program = new Command("poolkeeper")
    .description("Check HTCondor configuration, browse pools and drain machines.")
    .version(version)
    .exitOverride();
  const named = COMMANDS.get(process.argv[2] ?? "");
  for (const load of named ? [named] : COMMANDS.values()) (await load())(program);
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
