import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { UsageError, UserError } from "../text/errors";
import { complain } from "./output";

const FAILED = 1;
const WRONG_USAGE = 2;

/** A run loads only the command that it names, with its close kin. Loading them all takes as long as starting Node. */
const COMMANDS = new Map<string, () => Promise<(program: Command) => void>>([
  ["check", async () => (await import("./check/command")).addCheckCommand],
  ["config", async () => (await import("./config")).addConfigCommand],
  ["eval", async () => (await import("./eval/command")).addEvalCommand],
  ["match", async () => (await import("./match/command")).addMatchCommand],
  ["pools", async () => (await import("./pools/list-pools")).addPoolsCommand],
  ["daemons", async () => (await import("./pools/list-daemons")).addDaemonsCommand],
  ["slots", async () => (await import("./pools/list-slots")).addSlotsCommand],
  ["jobs", async () => (await import("./pools/list-jobs")).addJobsCommand],
  ["history snapshot", async () => (await import("./pools/records")).addRecordCommands],
  ["hold release remove vacate edit priority submit output", async () => (await import("./pools/jobs")).addJobCommands],
  [
    "drain off on restart reconfig users priority-factor log",
    async () => (await import("./pools/daemons")).addDaemonCommands,
  ],
  ["add-pool doctor", async () => (await import("./pools/reach")).addReachCommands],
  ["what-if", async () => (await import("./pools/lenses")).addLensesCommands],
  ["why", async () => (await import("./pools/explain")).addExplainCommands],
  ["why-slow", async () => (await import("./pools/latency")).addLatencyCommand],
  ["rank fetch", async () => (await import("./pools/placement")).addPlacementCommands],
  ["plan-drain", async () => (await import("./pools/planner")).addPlannerCommands],
  ["drift attributes", async () => (await import("./pools/drift")).addDriftCommands],
  ["dashboard", async () => (await import("./pools/dashboard")).addDashboardCommands],
  ["links verify", async () => (await import("./pools/links")).addLinkCommands],
  ["recipe", async () => (await import("./recipes")).addRecipeCommand],
  ["slurm", async () => (await import("./slurm")).addSlurmCommands],
  ["vm", async () => (await import("./vm")).addVmCommands],
  ["placeholders", async () => (await import("./placeholders")).addPlaceholderCommands],
  ["now", async () => (await import("./now")).addNowCommand],
  ["serve-config", async () => (await import("./serve-config")).addServeConfigCommand],
  ["run controller", async () => (await import("./controller")).addControllerCommands],
  ["lsp", async () => (await import("./lsp")).addLspCommand],
  ["pool-service", async () => (await import("./pool-service")).addPoolServiceCommand],
]);

async function main(): Promise<void> {
  const program = new Command("poolkeeper")
    .description("Check HTCondor's files, and browse and run its pools.")
    .version(version)
    .exitOverride();
  const named = [...COMMANDS].find(([names]) => names.split(" ").includes(process.argv[2] ?? ""))?.[1];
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
