import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, describe, it } from "mocha";
import { waitFor } from "../lab/wait.mjs";
import { output } from "../setup/command.mjs";
import { ensureCodeServer } from "../setup/editor.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { createSandbox } from "./sandbox.mjs";

const PARENT = `
  const [module, folder, profile] = process.argv.slice(1);
  const { startCodeServer } = await import(module);
  console.log(JSON.stringify(await startCodeServer({ folder, profile })));`;

describe("A private code-server", () => {
  let sandbox, parent, server;
  const processList = () => output("ps", ["-A", "-ww", "-o", "args="]);

  before(async function () {
    await orSkip(this, ensureCodeServer());
    sandbox = await createSandbox();
    const args = [new URL("code-server.mjs", import.meta.url).href, sandbox.folder, join(sandbox.root, "with a space")];
    parent = spawn(process.execPath, ["--input-type=module", "--eval", PARENT, ...args], {
      env: { ...process.env, PASSWORD: "inherited" },
      stdio: ["ignore", "pipe", "inherit"],
    });
    for await (const line of createInterface(parent.stdout)) return (server = JSON.parse(line));
    throw new Error("code-server did not start.");
  });

  after(async () => {
    parent?.kill("SIGKILL");
    await sandbox?.remove();
  });

  async function admits(password) {
    const request = { method: "POST", body: new URLSearchParams({ password }), redirect: "manual" };
    return (await fetch(new URL("login", server.url), request)).headers.has("set-cookie");
  }

  it("asks for its own password, which no command line shows", async () => {
    assert.match((await fetch(server.url)).url, /^http:\/\/127\.0\.0\.1:\d+\/login/);
    assert.equal(await admits("inherited"), false);
    assert.equal(await admits(server.password), true);
    assert.equal((await processList()).includes(server.password), false);
  });

  it("ends when its parent is killed", async () => {
    parent.kill("SIGKILL");
    await waitFor("its processes to end", async () => !(await processList()).includes(sandbox.root));
    await assert.rejects(fetch(server.url));
  });
});
