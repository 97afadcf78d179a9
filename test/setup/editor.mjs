import { existsSync, realpathSync } from "node:fs";
import { symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { cached, isCached } from "./cache.mjs";
import { output } from "./command.mjs";
import { ensureCondaPackage } from "./conda.mjs";
import { ensureSystemPackages, findProgram } from "./system.mjs";
import { Unavailable } from "./unavailable.mjs";

// Pinned, because the tests use the workbench's class names and its internal automation hooks.
const CONDA_VERSION = "4.114.0";
// The newest release that runs on Node 20.
const NPM_VERSION = "4.100.3";
// Its native modules are built for one version of Node's binary interface.
const NPM_FOLDER = `code-server-${NPM_VERSION}-abi${process.versions.modules}`;

const ENTRY = "out/node/entry.js";

/** code-server, as the `node` to run and the `entry` script to give it. Its own launcher splits arguments at spaces. */
export async function ensureCodeServer() {
  if (process.platform === "win32") throw new Unavailable("code-server does not run on Windows. Use WSL.");
  if (isCached(NPM_FOLDER)) return fromNpm();
  try {
    const prefix = await ensureCondaPackage("code-server", CONDA_VERSION);
    return { node: join(prefix, "bin/node"), entry: join(prefix, "share/code-server", ENTRY) };
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    console.error(`${error.message}\nBuilding code-server ${NPM_VERSION} from npm instead.`);
    return fromNpm();
  }
}

async function fromNpm() {
  const folder = await cached(NPM_FOLDER, installFromNpm);
  return { node: process.execPath, entry: join(folder, "node_modules/code-server", ENTRY) };
}

/** The package's own install script downloads binaries from outside npm, so its steps are done here instead. */
async function installFromNpm(folder) {
  await ensureSystemPackages({ "c++": "g++", make: "make", python3: "python3" });
  const server = join(folder, "node_modules/code-server");
  const vscode = join(server, "lib/vscode");

  await writeFile(join(folder, "package.json"), "{}\n");
  await npm(folder, "install", "--ignore-scripts", `code-server@${NPM_VERSION}`);
  await npm(vscode, "install", "--ignore-scripts", "--omit=dev");
  await npm(join(vscode, "extensions"), "install", "--ignore-scripts", "--omit=dev");
  await symlink("node_modules", join(vscode, "node_modules.asar"));
  await npm(folder, "rebuild", "--build-from-source", "argon2");
  await npm(vscode, "rebuild", "native-watchdog", "@vscode/spdlog");
}

async function npm(cwd, ...args) {
  try {
    await output("npm", [...args, "--no-audit", "--no-fund"], { cwd, env: { ...localHeaders(), ...process.env } });
  } catch (cause) {
    const cure = "Put micromamba, mamba or conda on PATH to get a ready-made one, or use a Node that has its headers.";
    throw new Unavailable(`code-server could not be built from npm. ${cure}\n${cause.message}`, { cause });
  }
}

/** Unless it is told where they are, node-gyp downloads Node's headers, which fails on a closed network. */
function localHeaders() {
  const prefix = join(process.execPath, "../..");
  return existsSync(join(prefix, "include/node/node.h")) ? { npm_config_nodedir: prefix } : {};
}

const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];
const MAC_BROWSERS = ["Chromium", "Google Chrome"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);

/** The path of Chromium or Chrome. `POOLKEEPER_CHROMIUM` names one that is installed elsewhere. */
export async function ensureChromium() {
  const found =
    programNamedBy("POOLKEEPER_CHROMIUM") ?? BROWSERS.map(findProgram).find(Boolean) ?? MAC_BROWSERS.find(existsSync);
  if (found) return found;
  await ensureSystemPackages({ chromium: "chromium" });
  return findProgram("chromium");
}

// Where the application lies, seen from its `code` command, on Linux, Windows and macOS.
const APPLICATIONS = ["../../code", "../../Code.exe", "../../../../MacOS/Code", "../../../../MacOS/Electron"];

/**
 * The desktop VS Code application, or undefined if there is none or no display for it. This is not the `code` command,
 * which returns at once and so cannot report a test run. `POOLKEEPER_VSCODE` names one that is not on PATH.
 */
export function findDesktopVSCode() {
  const named = programNamedBy("POOLKEEPER_VSCODE");
  if (named) return named;
  const command = findProgram("code");
  const hasDisplay = process.platform !== "linux" || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  if (!command || !hasDisplay) return undefined;
  return APPLICATIONS.map((path) => join(realpathSync(command), path)).find(existsSync);
}

function programNamedBy(variable) {
  const path = process.env[variable];
  if (!path) return undefined;
  if (!existsSync(path)) throw new Error(`${variable} names ${path}, which does not exist. Correct it or unset it.`);
  return path;
}
