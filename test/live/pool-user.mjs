import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { capture } from "../setup/command.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";

const BUNDLE = fileURLToPath(new URL("../../dist/poolkeeper.js", import.meta.url));

/** Someone who runs the built command for the length of a test, with settings and an action log of their own. */
export function userWith(baseEnv, pools, moreSettings = {}) {
  const home = temporaryFolder();
  const env = { ...baseEnv, XDG_CONFIG_HOME: join(home, "config"), XDG_STATE_HOME: join(home, "state") };
  if (pools) {
    mkdirSync(join(home, "config/poolkeeper"), { recursive: true });
    writeFileSync(
      join(home, "config/poolkeeper/poolkeeper.jsonc"),
      JSON.stringify({ version: 1, pools, ...moreSettings }),
    );
  }
  const run = (...args) => capture(process.execPath, [BUNDLE, ...args], { env, cwd: home });
  const start = (...args) => spawn(process.execPath, [BUNDLE, ...args], { env, cwd: home });
  return {
    home,
    run,
    start,
    async json(...args) {
      const result = await run(...args, "--format", "json");
      return { ...result, value: result.stdout === "" ? undefined : JSON.parse(result.stdout) };
    },
    /** On a terminal, made by util-linux's `script`. No argument may need quoting. */
    typing: (input, ...args) =>
      capture("script", ["-qec", `"$NODE" "$BUNDLE" ${args.join(" ")}`, "/dev/null"], {
        env: { ...env, SHELL: "/bin/sh", NODE: process.execPath, BUNDLE },
        input,
      }),
    actionLog() {
      const file = join(home, "state/poolkeeper/actions.jsonl");
      const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : [];
      return lines.map((line) => JSON.parse(line));
    },
    sidebar: (options) => openSidebar(start("lsp"), home, options),
  };
}

/** A client of the language server, with `folder` as its workspace. */
async function openSidebar(server, folder, { trusted = true } = {}) {
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  const changed = new Set();
  connection.onNotification("poolkeeper/rowsChanged", ({ views }) => views.forEach((view) => changed.add(view)));
  connection.listen();
  const exited = once(server, "exit");
  onTestFinished(async () => {
    await connection.sendRequest("shutdown");
    await connection.sendNotification("exit");
    await exited;
    connection.dispose();
  });
  await connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri: null,
    capabilities: {},
    workspaceFolders: [{ name: "work", uri: pathToFileURL(folder).href }],
    initializationOptions: { trusted },
  });
  await connection.sendNotification("initialized", {});

  const ask = (request, params = {}) => connection.sendRequest(`poolkeeper/${request}`, params);
  /** Every row, as if all were open. A view is its id, or an arrangement. */
  async function rows(view, parent) {
    const page = await ask("rows", { ...(typeof view === "string" ? { view } : view), parent, offset: 0, limit: 100 });
    return (await Promise.all(page.rows.map(async (row) => [row, ...(await rows(view, row.id))]))).flat();
  }
  const show = (...views) => connection.sendNotification("poolkeeper/visibleViews", { views });
  return { ask, rows, show, changed, connection, pid: server.pid };
}
