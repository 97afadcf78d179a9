import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { show } from "../setup/command.mjs";
import { findDesktopVSCode } from "../setup/editor.mjs";
import { findProgram, isRoot } from "../setup/system.mjs";

const TETHER = fileURLToPath(new URL("../editor/tether.mjs", import.meta.url));

export const hasDesktop = () => Boolean(findProgram("code") && findDesktopVSCode());

/** Opens desktop VS Code in a profile of its own. It ends with `stop()`, or with this process. */
export async function startDesktop({ folder, env, vsix, profile }) {
  const flags = [
    `--user-data-dir=${join(profile, "data")}`,
    `--extensions-dir=${join(profile, "extensions")}`,
    ...(isRoot() ? ["--no-sandbox"] : []),
  ];
  // From an editor's terminal, these would hand the work to that editor.
  const inherited = Object.entries(env).filter(([name]) => !/^(VSCODE|ELECTRON)_/.test(name));
  // Without VSCODE_CLI, extensions get a login shell's PATH, which may lead to a real pool instead of the lab.
  const options = { env: { ...Object.fromEntries(inherited), VSCODE_CLI: "1" } };
  if (!(await show("code", [...flags, "--install-extension", vsix], options))) {
    throw new Error("VS Code could not install the extension. Its messages are above.");
  }

  const command = [findDesktopVSCode(), ...flags, "--disable-workspace-trust", "--skip-welcome", folder];
  const stdio = ["pipe", "ignore", "ignore"];
  const tether = spawn(process.execPath, [TETHER, ...command], { ...options, detached: true, stdio });
  const closed = once(tether, "exit");
  async function stop() {
    tether.stdin.destroy();
    await closed;
  }
  return { closed, stop };
}
