import assert from "node:assert/strict";
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { listFiles, PackageManager } from "@vscode/vsce";
import { describe, it } from "mocha";
import { PROJECT } from "../setup/dependencies.mjs";
import { VSIX } from "./sandbox.mjs";

const DASHBOARD = ["dist/dashboard.js", "dist/dashboard.css"];

describe("The .vsix", () => {
  it("holds what the manifest names, the server, the dashboard's page, the README and the licence, and nothing else", async () => {
    const manifest = await readFile(join(PROJECT, "package.json"), "utf8");
    const named = manifest.match(/(?:dist|client|syntaxes|snippets)\/[\w./-]+\.(?:js|json|md|png|svg)(?=")/g);
    const packed = await listFiles({ cwd: PROJECT, packageManager: PackageManager.None });
    assert.deepEqual(new Set(packed), new Set([...named, ...DASHBOARD, "package.json", "README.md", "LICENSE"]));
  });

  it("is under 2 MB", async () => assert.ok((await stat(VSIX)).size < 2_000_000));
});
