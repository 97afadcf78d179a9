import assert from "node:assert/strict";
import { join } from "node:path";
import { it } from "mocha";
import { output } from "../../setup/command.mjs";
import { PROJECT } from "../../setup/dependencies.mjs";
import { describeWorkbench } from "./suite.mjs";

const BROKEN = "executable = /bin/true\nrank = Cpus >\nqueue\n";
const NOT_OURS = {
  "notes.txt": "Ask why the schedd of our HTCondor pool is slow.\n",
  "sysctl.conf": "vm.swappiness = 10\n",
  "app.conf": "MAX_WIDGETS = 3\nLOG_LEVEL = info\n",
  environment: "HTTP_TIMEOUT=30\n",
};
const OPTIONS = {
  beside: join(PROJECT, "test/editor/stand-in"),
  files: { ...NOT_OURS, "theirs.sub": BROKEN, "either.sub": BROKEN },
  // Which of two extensions gets a file is up to VS Code, unless the user says.
  settings: { "files.associations": { "theirs.sub": "htcondor" } },
};

/** The command lines of what the editor's extension host has started, but for VS Code's own language servers. */
async function startedByExtensions({ sandbox }) {
  const listing = await output("ps", ["-A", "-ww", "-o", "pid=,ppid=,args="]);
  const processes = [...listing.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)].map(([, id, parent, args]) => ({
    id,
    parent,
    args,
  }));
  const childrenOf = (parents) => processes.filter(({ parent }) => parents.some(({ id }) => id === parent));
  const editor = processes.filter(({ args }) => args.includes(sandbox.profile));
  const hosts = childrenOf([...editor, ...childrenOf(editor)]).filter(({ args }) => args.includes("=extensionHost"));
  assert.equal(hosts.length, 1);
  return childrenOf(hosts)
    .map(({ args }) => args)
    .filter((args) => !args.includes("/lib/vscode/extensions/"));
}

describeWorkbench("Beside HTCondor's own extension", OPTIONS, (shared) => {
  it("other programs' files, and notes about HTCondor, start no process", async () => {
    const { ui } = shared;
    for (const name of Object.keys(NOT_OURS)) await ui.openFile(name);
    await ui.runCommand("Developer: Show Running Extensions");
    await ui.page.getByText("Poolkeeper for HTCondor").waitFor();
    assert.deepEqual(await startedByExtensions(ui), []);
  });

  it("a file in its language starts the server, and is checked and completed", async () => {
    const { ui } = shared;
    await ui.openFile("theirs.sub");
    await ui.statusItem("Stand-in").waitFor();
    await ui.squiggle("error").waitFor();
    assert.ok((await startedByExtensions(ui)).some((line) => line.includes("poolkeeper.js lsp")));
    await ui.replaceText("executable = /bin/true\n");
    await ui.page.keyboard.type("request_me");
    await ui.suggestion("request_memory").waitFor();
    await ui.page.keyboard.press("Escape");
  });

  it("a drain can be planned for a file in its language, which is saved first", async () => {
    const { ui } = shared;
    await ui.writePools({ name: "campus" });
    await ui.runCommand("Poolkeeper: Plan a Drain");
    await ui.pick("Room for theirs.sub");
    await ui.choice("Free soonest").waitFor();
    await ui.page.keyboard.press("Escape");
    await ui.savedTab().waitFor();
  });

  it("a file that both claim is checked", async () => {
    const { ui } = shared;
    await ui.openFile("either.sub");
    await ui.line(/^queue$/).waitFor();
    await ui.squiggle("error").waitFor();
  });
});
