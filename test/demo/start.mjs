// npm start: the extension in a real VS Code, on a private pool.
// It imports nothing from node_modules, which it may have to install.
import { mkdtemp, realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startCodeServer } from "../editor/code-server.mjs";
import { startLab } from "../lab/index.mjs";
import { tearDown, tearDownOnExit } from "../lab/teardown.mjs";
import { output } from "../setup/command.mjs";
import { ensureDependencies, PROJECT } from "../setup/dependencies.mjs";
import { adviseOn, Unavailable } from "../setup/unavailable.mjs";
import { hasDesktop, startDesktop } from "./desktop.mjs";
import { liveWorkspace, recordedWorkspace } from "./workspace.mjs";

// Each part also ends by itself if this process is killed. This list only makes the ending orderly.
const started = [];
// What the pool and the editor lack is asked of root in one line.
const missingPackages = [];

async function demonstrate() {
  await ensureDependencies();
  console.log("Building the extension");
  await output("npm", ["run", "package"], { cwd: PROJECT, shell: process.platform === "win32" });

  const scratch = await makeScratch();
  const { folder, env } = await startPool(scratch);
  const editor = await openEditor({
    folder,
    // The user's own Poolkeeper settings would bring real pools into the demonstration.
    env: { ...env, XDG_CONFIG_HOME: join(scratch, "config"), XDG_STATE_HOME: join(scratch, "state") },
    vsix: join(PROJECT, "dist/poolkeeper.vsix"),
    profile: join(scratch, "profile"),
  });
  started.push(editor);

  await new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
    editor.closed?.then(resolve);
    console.log(`\nCtrl-C ends everything, and discards the copy of the examples.${adviseOn(missingPackages)}`);
  });
}

async function makeScratch() {
  const dir = await mkdtemp(join(await realpath(tmpdir()), "poolkeeper-demo-"));
  const dismissWatchdog = tearDownOnExit(dir);
  started.push({ stop: () => tearDown(dir).then(dismissWatchdog) });
  return dir;
}

async function startPool(scratch) {
  console.log("Starting a private HTCondor pool");
  try {
    const lab = await startLab("pool");
    started.push(lab);
    console.log(`The pool is up. It appears as "local", with the machine ${lab.machine}.`);
    return { folder: await liveWorkspace(lab), env: lab.env };
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    missingPackages.push(...error.packages);
    console.log(`No pool can run here. ${error.message}\nA read-only snapshot appears instead, as "recorded".`);
    return { folder: await recordedWorkspace(scratch), env: process.env };
  }
}

async function openEditor(options) {
  console.log("Starting VS Code");
  if (hasDesktop()) return startDesktop(options);
  const server = await startCodeServer(options);
  console.log(`\nOpen this address in a browser:\n\n  Address:  ${server.url}\n  Password: ${server.password}`);
  return server;
}

try {
  await demonstrate();
} catch (error) {
  console.error(error.message + adviseOn([...missingPackages, ...(error.packages ?? [])]));
  process.exitCode = 1;
} finally {
  for (const part of started.reverse()) await part.stop();
}
