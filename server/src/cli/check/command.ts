import { type Command, Option } from "commander";
import { Configuration } from "../../config/configuration";
import { checkConfiguration } from "../../rules/config";
import { decodeFile } from "../../text/decode";
import { readInput } from "../input";
import { complain, formatOption, print, printJson } from "../output";
import { filesToCheck } from "./files";
import { describe, summarize, toReports } from "./report";

export function addCheckCommand(program: Command): void {
  program
    .command("check")
    .description("find mistakes in configuration files; runs nothing and contacts nothing")
    .argument("<path...>", "files, or folders to search for them")
    .addOption(new Option("--language <language>", "what the files are").choices(["config"]))
    .option("--standalone", "judge each file as a fragment from another machine")
    .addOption(formatOption("text", "json"))
    .action((paths: string[], { format }: { format: string }) => {
      const files = filesToCheck(paths);
      const reports = files.flatMap((path) => {
        const source = { path, text: decodeFile(readInput(path)).text };
        return toReports(checkConfiguration(new Configuration(source)));
      });
      if (format === "json") {
        printJson(reports.map(({ entry }) => entry));
      } else {
        for (const report of reports) print(describe(report));
        complain(summarize(reports, files.length));
      }
      if (reports.some(({ entry }) => entry.severity === "error")) process.exitCode = 1;
    });
}
