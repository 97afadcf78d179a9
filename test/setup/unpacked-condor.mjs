import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { cached } from "./cache.mjs";
import { output } from "./command.mjs";
import { DEBIAN, ensureDebianSource } from "./debian.mjs";
import { shellWords } from "./shell.mjs";
import { findProgram } from "./system.mjs";
import { Unavailable } from "./unavailable.mjs";

const PROGRAM_FOLDERS = ["bin", "sbin", "libexec/condor"];

/**
 * Debian's HTCondor with its libraries, fetched and unpacked without root. `condor/` in the result is a prefix
 * whose programs run on any Linux, from any path: each is a script that starts the real one under Debian's loader.
 */
export function ensureUnpackedCondor() {
  return cached(`debian-${DEBIAN.version}-unpacked-condor`, async (dir) => {
    if (!findProgram("apt-get")) {
      throw new Unavailable("Fetching HTCondor takes apt. Install this system's own HTCondor; the lab will use it.");
    }
    const aptDir = join(dir, "apt");
    for (const file of await download("condor", aptDir)) await output("dpkg-deb", ["-x", file, join(dir, "debian")]);
    await rm(aptDir, { recursive: true });
    await writeLoaderScripts(dir);
  });
}

/** The files of a package and of all it depends on. apt checks the signatures, and reads none of the machine's state. */
async function download(name, aptDir) {
  const archives = join(aptDir, "archives");
  for (const folder of ["lists/partial", "archives/partial", "empty"]) {
    await mkdir(join(aptDir, folder), { recursive: true });
  }
  const { mirror, keyring } = await ensureDebianSource();
  const source = `deb [signed-by=${keyring}] ${mirror} ${DEBIAN.suite} main\n`;
  await writeFile(join(aptDir, "sources.list"), source);
  await writeFile(join(aptDir, "status"), "");

  // The machine's own apt.conf still counts, for its proxy. Its hooks would act on the machine.
  const settings = {
    "Dir::State": aptDir,
    "Dir::State::status": join(aptDir, "status"),
    "Dir::Cache": aptDir,
    "Dir::Etc::SourceList": join(aptDir, "sources.list"),
    "Dir::Etc::SourceParts": join(aptDir, "empty"),
    "Dir::Etc::Preferences": join(aptDir, "empty/none"),
    "Dir::Etc::PreferencesParts": join(aptDir, "empty"),
    "APT::Default-Release": "",
    "APT::Get::AllowUnauthenticated": false,
    "APT::Update::Error-Mode": "any",
    "Acquire::AllowInsecureRepositories": false,
  };
  const lines = Object.entries(settings).map(([key, value]) => `${key} "${value}";`);
  const hooks = ["Pre-Invoke", "Post-Invoke", "Post-Invoke-Success"].map((hook) => `#clear APT::Update::${hook};`);
  await writeFile(join(aptDir, "apt.conf"), `${[...lines, ...hooks].join("\n")}\n`);

  const aptGet = (...args) => output("apt-get", ["--config-file", join(aptDir, "apt.conf"), "--yes", ...args]);
  try {
    await aptGet("update");
    await aptGet("install", "--download-only", "--no-install-recommends", name);
  } catch (cause) {
    throw new Unavailable(`Debian ${DEBIAN.version}'s ${name} could not be fetched. ${cause.message}`, { cause });
  }
  return filesIn(archives).filter((file) => file.endsWith(".deb"));
}

async function writeLoaderScripts(dir) {
  const usr = join(dir, "debian/usr");
  const libraries = readdirSync(join(usr, "lib")).find((name) => name.includes("-linux-gnu"));
  const loader = filesIn(join(usr, "lib", libraries)).find((file) => basename(file).startsWith("ld-linux"));
  const libraryPath = [`lib/${libraries}`, "lib", "lib/condor"].map((folder) => `$usr/${folder}`).join(":");

  for (const folder of PROGRAM_FOLDERS) {
    const scripts = join(dir, "condor", folder);
    await mkdir(scripts, { recursive: true });
    for (const program of filesIn(join(usr, folder)).filter(isCondorBinary)) {
      const script = `#!/bin/sh
usr=\${0%/*}/${relative(scripts, usr)}
exec "$usr/${relative(usr, loader)}" --argv0 "$0" --library-path "${libraryPath}" "$usr"/${shellWords(relative(usr, program))} "$@"
`;
      await writeFile(join(scripts, basename(program)), script, { mode: 0o755 });
    }
  }
}

const filesIn = (dir) => readdirSync(dir).map((name) => join(dir, name));

function isCondorBinary(file) {
  if (!/^(condor|classad)_/.test(basename(file)) || !existsSync(file) || !statSync(file).isFile()) return false;
  return readFileSync(file).toString("latin1", 0, 4) === "\x7fELF";
}
