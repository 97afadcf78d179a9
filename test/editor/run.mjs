// Usage: node test/editor/run.mjs [TEXT]
// Packages the extension and runs the editor tests, or those whose titles contain TEXT.
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import Mocha from "mocha";
import { output } from "../setup/command.mjs";
import { PROJECT } from "../setup/dependencies.mjs";

// A first run installs an editor and a pool within a hook.
const TIMEOUT_MS = 15 * 60_000;

await output("npm", ["run", "package"], { cwd: PROJECT, shell: process.platform === "win32" });

const mocha = new Mocha({ timeout: TIMEOUT_MS, slow: 0, fgrep: process.argv[2], failZero: true });
const folder = join(PROJECT, "test/editor");
const files = await readdir(folder, { recursive: true });
for (const file of files.filter((name) => name.endsWith(".test.mjs")).sort()) mocha.addFile(join(folder, file));
await mocha.loadFilesAsync();
mocha.run((failures) => process.exit(failures === 0 ? 0 : 1));
