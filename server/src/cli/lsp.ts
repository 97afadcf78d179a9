import { type Command, Option } from "commander";
import { startServer } from "../lsp/server";

export function addLspCommand(program: Command): void {
  program
    .command("lsp")
    .description("run the language server on standard input and output, for any editor")
    // Editors add these by convention. The protocol library reads the second from the arguments itself.
    .addOption(new Option("--stdio").hideHelp())
    .addOption(new Option("--clientProcessId <pid>").hideHelp())
    .action(() => startServer(program.version() ?? ""));
}
