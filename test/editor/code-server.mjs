import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chmod, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { lastLines, output } from "../setup/command.mjs";
import { ensureCodeServer } from "../setup/editor.mjs";

const TETHER = fileURLToPath(new URL("tether.mjs", import.meta.url));
const START_TIMEOUT_MS = 120_000;
const OFFLINE = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];

// Without these, a walkthrough, a chat panel and offers to forward the daemons' ports cover the editor.
const QUIET_SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "remote.autoForwardPorts": false,
  "git.enabled": false,
};

/**
 * Serves VS Code on 127.0.0.1, behind a password, since it gives a shell to whoever reaches it.
 * It ends with `stop()`, or with this process.
 *
 * @param options.folder The folder that `url` opens.
 * @param options.profile A folder of its own, for settings and extensions.
 * @param options.env The environment of the editor and its extensions.
 * @param options.vsix An extension to install first, or several.
 * @param options.settings User settings for a new profile.
 * @param options.trusted False leaves workspace trust on, so that the folder opens in Restricted Mode.
 */
export async function startCodeServer(options) {
  const { folder, profile, vsix = [], settings, trusted = true, password = randomBytes(16).toString("hex") } = options;
  const { node, entry } = await ensureCodeServer();
  const command = [entry, ...(await prepareProfile(profile, password, settings))];
  const env = environment(options.env ?? process.env, profile);
  for (const file of [vsix].flat()) await output(node, [...command, "--install-extension", file, "--force"], { env });

  const flags = [...OFFLINE, ...(trusted ? ["--disable-workspace-trust"] : [])];
  const tether = spawn(process.execPath, [TETHER, node, ...command, ...flags], { env, detached: true });
  const exited = once(tether, "exit");
  async function stop() {
    tether.stdin.destroy();
    await exited;
  }

  try {
    return { url: `${await listening(tether)}?${new URLSearchParams({ folder })}`, password, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Returns the flags that make code-server use the profile. */
async function prepareProfile(profile, password, settings) {
  const data = join(profile, "data");
  await mkdir(join(data, "User"), { recursive: true });
  await chmod(profile, 0o700);

  const settingsFile = join(data, "User/settings.json");
  if (!existsSync(settingsFile)) {
    await writeFile(settingsFile, JSON.stringify({ ...QUIET_SETTINGS, ...settings }, null, 2));
  }
  // In a file, because every user of the machine can read a command line. JSON is YAML too.
  const config = join(profile, "code-server.yaml");
  await writeFile(config, JSON.stringify({ "bind-addr": "127.0.0.1:0", auth: "password", password }), { mode: 0o600 });
  return ["--config", config, "--user-data-dir", data, "--extensions-dir", join(profile, "extensions")];
}

function environment(base, profile) {
  // These would override the address or the password, or hand the folder to an editor that is already running.
  const overriding = /^(PORT|PASSWORD|HASHED_PASSWORD|CODE_SERVER_.*|VSCODE_.*)$/;
  const kept = Object.entries(base).filter(([name]) => !overriding.test(name));
  return {
    ...Object.fromEntries(kept),
    EXTENSIONS_GALLERY: "{}",
    XDG_DATA_HOME: profile,
    // Or extensions get a login shell's environment, whose PATH may lead to a real pool instead of the lab.
    VSCODE_CLI: "1",
  };
}

/** The port is the kernel's choice, and only the log tells it. */
function listening(server) {
  return new Promise((resolve, reject) => {
    let log = "";
    const fail = (how) => reject(new Error(`code-server ${how}:\n${lastLines(log)}`));
    setTimeout(() => fail("did not start in time"), START_TIMEOUT_MS).unref();
    server.on("close", () => fail("ended before it was ready"));

    const streams = [server.stdout, server.stderr];
    function read(chunk) {
      log += chunk;
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+\/)/.exec(log)?.[1];
      if (!address) return;
      for (const stream of streams) stream.off("data", read).resume();
      resolve(address);
    }
    for (const stream of streams) stream.on("data", read);
  });
}
