import { rmdir } from "node:fs/promises";
import { cached } from "./cache.mjs";
import { output } from "./command.mjs";
import { findProgram } from "./system.mjs";
import { Unavailable } from "./unavailable.mjs";

const INSTALLERS = ["micromamba", "mamba", "conda"];

/** The prefix of an environment that holds one package of conda-forge. */
export function ensureCondaPackage(name, version) {
  return cached(`${name}-${version}`, async (prefix) => {
    const installer = INSTALLERS.map(findProgram).find(Boolean);
    if (!installer) {
      throw new Unavailable(
        `${name} ${version} comes from conda-forge. Put one of ${INSTALLERS.join(", ")} on PATH, and run this again.`,
      );
    }
    await rmdir(prefix); // Some installers refuse a folder that they did not make.
    const channel = ["--override-channels", "--channel", "conda-forge"];
    try {
      await output(installer, ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, `${name}=${version}`]);
    } catch (cause) {
      throw new Unavailable(`conda-forge did not supply ${name} ${version}. ${cause.message}`, { cause });
    }
  });
}
