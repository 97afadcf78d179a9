import assert from "node:assert/strict";
import { before, describe, it } from "mocha";
import { orSkip } from "../../setup/or-skip.mjs";
import { ensureEditor, runInHost } from "./run-in-host.mjs";

describe("In the extension host", () => {
  let editor;
  before(async function () {
    editor = await orSkip(this, ensureEditor());
  });

  it("the extension's suite passes", async () => {
    for (const title of await runInHost(editor, "extension")) console.log(`      ✔ ${title}`);
  });

  it("a failing assertion fails the run", async () => {
    await assert.rejects(runInHost(editor, "failing"), /fails on purpose/);
  });

  it("a dying host fails the run", async () => {
    await assert.rejects(runInHost(editor, "dying"), /ended before its suite did/);
  });
});
