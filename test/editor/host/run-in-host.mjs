import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runTests } from "@vscode/test-electron";
import { PROJECT } from "../../setup/dependencies.mjs";
import { ensureChromium, ensureCodeServer, findDesktopVSCode } from "../../setup/editor.mjs";
import { createSandbox } from "../sandbox.mjs";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

/** The program for `runInHost`: desktop VS Code where there is one, else a launcher of code-server. */
export async function ensureEditor() {
  const desktop = findDesktopVSCode();
  if (desktop) return desktop;
  await ensureCodeServer();
  await ensureChromium();
  return here("launcher.mjs");
}

/**
 * Runs a Mocha file of `suites/` in an extension host that has no HTCondor. Returns the titles of its tests, or throws.
 * The verdict is the report that the suite writes last, because the workbench exits with 0 when its host dies.
 */
export async function runInHost(editor, name) {
  const { root, folder, profile, env, withoutCondor, remove } = await createSandbox();
  const run = {
    suite: here(`suites/${name}.mjs`),
    report: join(root, "report.json"),
    env: { ...env, ...withoutCondor },
  };
  try {
    const exitError = await runTests({
      vscodeExecutablePath: editor,
      extensionDevelopmentPath: PROJECT,
      extensionTestsPath: here("entry.cjs"),
      extensionTestsEnv: { POOLKEEPER_HOST_RUN: JSON.stringify(run) },
      launchArgs: [folder, `--user-data-dir=${profile}`, `--extensions-dir=${join(root, "extensions")}`],
    }).then(
      () => undefined,
      (error) => error,
    );
    if (!existsSync(run.report))
      throw new Error("The extension host ended before its suite did.", { cause: exitError });
    if (exitError) throw exitError;
    return passedTitles(JSON.parse(await readFile(run.report, "utf8")));
  } finally {
    await remove();
  }
}

function passedTitles(results) {
  const failures = results.filter(({ failure }) => failure !== undefined);
  if (failures.length > 0) throw new Error(failures.map(({ title, failure }) => `${title}\n${failure}`).join("\n\n"));
  if (results.length === 0) throw new Error("The suite ran no tests.");
  return results.map(({ title }) => title);
}
