import { spawn } from "node:child_process";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { BUNDLE } from "../../support/command";
import { temporaryFolder } from "../../support/temporary-folder";

/** Opens one document in the built server, as any editor would. */
async function open(name, languageId, text, rootUri = null) {
  const server = spawn(process.execPath, [BUNDLE, "lsp"], { env: { HOME: temporaryFolder() } });
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  onTestFinished(() => {
    connection.dispose();
    server.kill();
  });
  const findings = new Promise((resolve) =>
    connection.onNotification("textDocument/publishDiagnostics", ({ diagnostics }) => resolve(diagnostics)),
  );
  connection.listen();
  await connection.sendRequest("initialize", { processId: process.pid, rootUri, capabilities: {} });
  const uri = `${rootUri ?? "file:///nowhere"}/${name}`;
  await connection.sendNotification("textDocument/didOpen", { textDocument: { uri, languageId, version: 1, text } });
  return {
    uri,
    findings,
    ask: (method, params) => connection.sendRequest(method, { textDocument: { uri }, ...params }),
  };
}

const SUBMIT = "executable = /bin/true\nrequest_memroy = 2 GB\nqueue\n";

test.each([
  ["job", "condor-submit", SUBMIT, /request_memory/],
  ["job.sub", "htcondor", SUBMIT, /request_memory/],
  ["slot", "classad", "Cpus = 4\ncpus = 8\n", /cpus/i],
  ["50-site", "conf", "DEAMON_LIST = MASTER\n", /DAEMON_LIST/],
])("%s with the language id %s is checked as what it is", async (name, languageId, text, complaint) => {
  const { findings } = await open(name, languageId, text);
  expect(await findings).toContainEqual(expect.objectContaining({ message: expect.stringMatching(complaint) }));
});

test("a file of the official extension's that is none of ours is left alone", async () => {
  const { ask } = await open("run.dag", "htcondor", "JOB a a.sub\n");
  expect(await ask("textDocument/completion", { position: { line: 1, character: 0 } })).toBeNull();
});

test("a submit file that makes no job has no job ad, and says why", async () => {
  const { uri, ask } = await open("job.sub", "htcondor", "executable = /bin/true\n");
  await expect(ask("poolkeeper/jobAd", { uri })).rejects.toThrow(/queue/);
});

test("an editor that names only a root has the files in it read", async () => {
  const root = temporaryFolder({ more: "OURS = 17\n" });
  const { ask } = await open(
    "condor_config",
    "condor-config",
    "include : more\nA = $(OURS)\n",
    pathToFileURL(root).href,
  );
  const places = await ask("textDocument/definition", { position: { line: 1, character: 7 } });
  expect(places).toContainEqual(expect.objectContaining({ uri: expect.stringMatching(/\/more$/) }));
});
