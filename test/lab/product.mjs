/** Poolkeeper itself in a lab: its source, its recipes' files, its settings and its command. */
import { copyFile, mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { output } from "../setup/command.mjs";
import { PROJECT } from "../setup/dependencies.mjs";

/** What these modules of server/src export. Through the bundler, so that plain Node can start a lab too. */
export async function loadSource(lab, ...modules) {
  const contents = modules.map((module) => `export * from "./${module}";`).join("\n");
  const outfile = join(lab.dir, "source/recipe.cjs");
  await mkdir(join(lab.dir, "source"));
  const stdin = { contents, resolveDir: join(PROJECT, "server/src") };
  await build({ stdin, outfile, bundle: true, platform: "node", loader: { ".sh": "text", ".ps1": "text" } });
  return createRequire(import.meta.url)(outfile);
}

/** Debian's own files in config.d would undo the lab's security settings, so a recipe's go here. */
export const READ_RECIPE_FILES = "LOCAL_CONFIG_DIR = /etc/condor/poolkeeper.d";

/** Puts each of a recipe's files on its machines, as an admin would. `lab.machines` has the hosts for each. */
export async function installFiles(lab, files) {
  for (const { machine, path, text, mode = 0o644, owner = "root" } of files) {
    const install = (host) => {
      const place = lab.isSecuredByLab(host) ? path.replace("/config.d/", "/poolkeeper.d/") : path;
      // Until install has set its mode, a file stops every tool that reads the folder. HTCondor skips names with ~.
      const script = 'cat | install -D -m "$1" /dev/stdin "$2~" && mv "$2~" "$2"';
      return lab.output("sh", ["-c", script, "-", mode.toString(8), place], { host, user: owner, input: text });
    };
    await Promise.all(lab.machines[machine].map(install));
  }
}

/** Writes a poolkeeper.jsonc that every host and user can read, and gives its path. */
export async function writeSettings(lab, settings) {
  const folder = await mkdtemp(join(lab.shared, "settings-"));
  const file = join(folder, "poolkeeper.jsonc");
  await writeFile(file, JSON.stringify({ version: 1, ...settings }));
  await output("chmod", ["-R", "a+rX", folder]);
  return file;
}

/** Gives the lab `bundle`, a copy of the built command, and `poolkeeper`, which runs it as pilot. */
export async function addCommand(lab) {
  lab.bundle = join(lab.shared, "poolkeeper.js");
  await copyFile(join(PROJECT, "dist/poolkeeper.js"), lab.bundle);
  lab.poolkeeper = (args, options) => lab.run("node", [lab.bundle, ...args], { user: "pilot", ...options });
}
