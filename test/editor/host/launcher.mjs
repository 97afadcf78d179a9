#!/usr/bin/env node
// Stands in for the VS Code application that `runTests` starts: the same arguments, run in code-server and Chromium.
import { parseArgs } from "node:util";
import { openBrowser } from "../browser.mjs";
import { startCodeServer } from "../code-server.mjs";

const { values: flags, positionals } = parseArgs({ strict: false });
const server = await startCodeServer({ folder: positionals[0], profile: flags["user-data-dir"] });
try {
  process.exitCode = await runWorkbench(server);
} finally {
  await server.stop();
}

async function runWorkbench(server) {
  const url = new URL(server.url);
  const paths = ["extensionDevelopmentPath", "extensionTestsPath"];
  url.searchParams.set(
    "payload",
    JSON.stringify(paths.map((key) => [key, `vscode-remote://${url.host}${flags[key]}`])),
  );

  const { page, close } = await openBrowser(server);
  try {
    return await new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error("The suite did not end in five minutes.")), 5 * 60_000).unref();
      page.on("crash", () => reject(new Error("The browser crashed.")));
      // The workbench calls these two when it runs tests.
      Promise.all([
        page.exposeFunction("codeAutomationExit", resolve),
        page.exposeFunction("codeAutomationLog", () => {}),
      ])
        .then(() => page.goto(url.href))
        .catch(reject);
    });
  } finally {
    await close();
  }
}
