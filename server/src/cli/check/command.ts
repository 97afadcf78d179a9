import path from "node:path";
import { type Command, Option } from "commander";
import { type Language, LANGUAGES } from "../../rules";
import { Disk } from "../../tools/disk";
import { systemHost } from "../../tools/system-host";
import { count } from "../../text/wording";
import { complain, formatOption, print, printJson } from "../output";
import { chooseRelease, loadSettings, type ReleaseOptions, withReleaseOption } from "../release-option";
import { checkFiles } from "./check-files";
import { filesToCheck } from "./files";
import { applyFixes } from "./fix";
import { describe, summarize, toReport } from "./report";
import { toSarif } from "./sarif";

interface CheckOptions extends ReleaseOptions {
  readonly language?: Language;
  readonly standalone?: boolean;
  readonly fix?: boolean;
  readonly format: "text" | "json" | "sarif";
}

/** One fix can lay bare the next, as a second `and` in an expression. */
const MOST_ROUNDS_OF_FIXES = 10;

export function addCheckCommand(program: Command): void {
  withReleaseOption(program.command("check"))
    .description("find mistakes in configuration, submit and ad files; runs nothing and contacts nothing")
    .argument("<path...>", "files, or folders to search for them")
    .addOption(
      new Option("--language <language>", "what the files are (default: by name or content, else config)").choices(
        LANGUAGES,
      ),
    )
    .option("--standalone", "judge each file as a fragment from another machine")
    .option("--fix", "rewrite the files where an error or a warning has one right answer")
    .option("--settings <file>", "the settings file, in place of your own poolkeeper.jsonc")
    .addOption(formatOption("text", "json", "sarif"))
    .action(check);
}

async function check(paths: readonly string[], options: CheckOptions): Promise<void> {
  const settings = await loadSettings(options);
  const surroundings = { host: systemHost(await chooseRelease(options)), machine: settings?.machine };
  const wanted = filesToCheck(paths, options.language);
  const run = () =>
    checkFiles(wanted, { ...surroundings, files: new Disk() }, { ...settings, standalone: options.standalone });

  let result = run();
  for (let round = 0; options.fix && round < MOST_ROUNDS_OF_FIXES; round++) {
    const fixed = applyFixes(result.diagnostics);
    if (fixed.length === 0) break;
    for (const { source, fix } of fixed) complain(`Fixed ${path.relative(".", source.path)}: ${fix?.title ?? ""}`);
    result = run();
  }

  const reports = result.diagnostics.map((diagnostic) => toReport(diagnostic, result.nameOf));
  if (options.format === "text") {
    for (const report of reports) print(describe(report));
    complain(`${summarize(reports)} in ${count(result.files, "file")}.`);
  } else {
    printJson(options.format === "json" ? reports.map(({ entry }) => entry) : toSarif(reports));
  }
  if (reports.some(({ entry }) => entry.severity === "error")) process.exitCode = 1;
}
