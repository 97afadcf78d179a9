// Records the snapshot that npm start shows where no pool can run. Usage: node test/demo/record-snapshot.mjs [FOLDER]
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startLab } from "../lab/index.mjs";
import { output } from "../setup/command.mjs";
import { PROJECT } from "../setup/dependencies.mjs";

const folder = process.argv[2] ?? join(import.meta.dirname, "snapshot");

// What describes the machine that made the recording, or the lab's tokens.
const LEFT_OUT = /^(AuthToken\w*|Utsname(Release|Version)|HardwareAddress) = .*\n/gim;

await output("npm", ["run", "build"], { cwd: PROJECT });
// Only in namespaces are the addresses and the operating system the lab's own.
const lab = await startLab("pool", { mode: "namespaces" });
// With no settings, the only pool is the lab's.
const env = { ...lab.env, XDG_CONFIG_HOME: lab.shared };
const command = [join(PROJECT, "dist/poolkeeper.js"), "snapshot", "--force", "--history", "0", folder];
await output(process.execPath, command, { env });

// The catalog of attributes is checked against every file of ads here, and knows no such ads.
await rm(join(folder, "users.ads"));
for (const file of ["slots.ads", "jobs.ads", "daemons.ads"].map((name) => join(folder, name))) {
  await writeFile(file, (await readFile(file, "utf8")).replace(LEFT_OUT, "").replaceAll(lab.dir, "/lab"));
}
await lab.stop();
