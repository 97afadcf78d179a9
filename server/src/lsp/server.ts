import { createConnection, type InitializeParams } from "vscode-languageserver/node";
import { URI } from "vscode-uri";
import { LANGUAGE_CAPABILITIES } from "./features";
import { serveLanguage } from "./language";
import { LENS_CAPABILITIES } from "./lenses";
import { PoolProcess } from "./pool-process";
import type { InitializationOptions } from "./protocol";

/** Serves one editor on standard input and output, until it says to exit or goes away. */
export function startServer(version: string): void {
  const connection = createConnection(process.stdin, process.stdout);
  connection.onInitialize((params) => {
    const options = (params.initializationOptions ?? {}) as InitializationOptions;
    const workspace = { trusted: options.trusted === true, folders: foldersOf(params) };
    const pools = new PoolProcess(connection, workspace.trusted ? workspace.folders : []);
    const language = serveLanguage(connection, { ...workspace, env: process.env }, params.capabilities, pools);
    connection.onShutdown(() => {
      language.dispose();
      return pools.stop();
    });
    return {
      capabilities: { ...LANGUAGE_CAPABILITIES, ...(options.lenses && LENS_CAPABILITIES) },
      serverInfo: { name: "poolkeeper", version },
    };
  });
  connection.listen();
}

function foldersOf(params: InitializeParams): string[] {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- An editor that knows no workspace folders sends only this.
  const root = params.rootUri ? [{ uri: params.rootUri }] : [];
  const folders = (params.workspaceFolders ?? root).map(({ uri }) => URI.parse(uri));
  return folders.filter(({ scheme }) => scheme === "file").map(({ fsPath }) => fsPath);
}
