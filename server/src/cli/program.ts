import { Command } from "commander";
import { version } from "../../../package.json";
import { arrangeOverview } from "./overview";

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

/** The program with the command `name` and its kin, or with every command if none has that name. */
export async function loadProgram(name = ""): Promise<Command> {
  const program = new Command("poolkeeper")
    .description("Check HTCondor's files, and browse and run its pools.")
    .version(version)
    .showHelpAfterError("Add --help to see what the command takes.")
    .exitOverride();
  const named = [...COMMANDS].find(([names]) => names.split(" ").includes(name))?.[1];
  for (const load of named ? [named] : COMMANDS.values()) (await load())(program);
  arrangeOverview(program);
  return program;
}
