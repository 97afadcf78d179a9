import path from "node:path";
import type { Command } from "commander";
import { NEWEST } from "../../../catalog/release";
import { DAEMON_TYPES } from "../../../pools/actions/daemons/target";
import { findDrift } from "../../../pools/drift/compare";
import { unifiedDiff } from "../../../pools/drift/diff";
import type { Drift } from "../../../pools/drift/model";
import { readRunning } from "../../../pools/drift/running";
import { UserError } from "../../../text/errors";
import { Disk } from "../../../tools/disk";
import { systemHost } from "../../../tools/system-host";
import { readSource } from "../../input";
import { complain, print, printJson } from "../../output";
import { liveAccess } from "../daemons/live-access";
import { type DaemonOption, daemonOption, toTarget } from "../daemons/targets";
import { interruptible } from "../interruptible";
import { type PoolOptions, withPoolOptions } from "../pool-options";

interface DriftOptions extends PoolOptions, DaemonOption {
  readonly file: string;
}

type Outcome = Drift | { readonly target: string; readonly error: string };

export function addDriftCommand(program: Command): void {
  withPoolOptions(program.command("drift"))
    .description("compare a configuration with what running daemons have; exits 1 if one differs or does not answer")
    .argument("<daemon...>", "TYPE/NAME, such as startd/node7.example.org")
    .requiredOption("--file <root>", "the first file that HTCondor reads, usually condor_config")
    .addOption(daemonOption(DAEMON_TYPES))
    .action((names: string[], options: DriftOptions) => interruptible((signal) => showDrift(names, options, signal)));
}

async function showDrift(names: readonly string[], options: DriftOptions, signal: AbortSignal): Promise<void> {
  const targets = names.map((name) => toTarget(name, options));
  // A root that cannot be read would otherwise be an empty tree.
  readSource(options.file);
  const files = { tree: { root: path.resolve(options.file) }, files: new Disk(), host: systemHost(NEWEST) };
  const access = liveAccess(options, "daemons' configurations");

  const outcomes: Outcome[] = [];
  for (const target of targets) {
    try {
      const drift = findDrift(files, await readRunning(access, target, signal));
      outcomes.push(drift);
      if (options.format === "text") print(unifiedDiff(drift));
    } catch (error) {
      if (!(error instanceof UserError) || signal.aborted) throw error;
      outcomes.push({ target, error: error.message });
      complain(`poolkeeper: ${target}: ${error.message}`);
    }
  }
  if (options.format === "json") printJson(outcomes);
  if (outcomes.some((outcome) => "error" in outcome || outcome.drifted)) process.exitCode = 1;
}
