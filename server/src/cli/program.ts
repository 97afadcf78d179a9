import { Command } from "commander";
import { version } from "../../../package.json";
import { arrangeOverview } from "./overview";

/** The actions name their own commands, so a name that is not listed is looked for among them. */
const OTHERS = "*";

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
  ["submit output", async () => (await import("./pools/jobs")).addJobCommands],
  ["users log", async () => (await import("./pools/daemons")).addDaemonCommands],
  [OTHERS, async () => (await import("./pools/actions")).addActionCommands],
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
  const kin = [...COMMANDS.keys()].find((names) => names.split(" ").includes(name)) ?? OTHERS;
  const program = await programWith([kin]);
  return program.commands.some((command) => command.name() === name) ? program : programWith([...COMMANDS.keys()]);
}

async function programWith(wanted: readonly string[]): Promise<Command> {
  const program = new Command("poolkeeper")
    .description("Check HTCondor's files, and browse and run its pools.")
    .version(version)
    .showHelpAfterError("Add --help to see what the command takes.")
    .exitOverride();
  for (const [names, load] of COMMANDS) if (wanted.includes(names)) (await load())(program);
  arrangeOverview(program);
  return program;
}
