import { mkdir, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { shellWords } from "../setup/shell.mjs";
import { layout } from "./layout.mjs";
import { OWNER_VARIABLE } from "./processes.mjs";

/** `lab-run PROGRAM ARG...` runs any program on the host as the user. */
export const runLauncher = (host, user) => join(layout.launchers(host, user), "lab-run");

/** Fills a folder that, first on PATH, makes every HTCondor tool act on `host` as `user`. */
export async function writeLaunchers(labDir, host, user, { enter, enterInPlace, tools }) {
  const dir = layout.launchers(host, user.name);
  const variables = {
    [OWNER_VARIABLE]: host.dir,
    CONDOR_CONFIG: layout.config(host),
    _CONDOR_SEC_TOKEN_DIRECTORY: layout.tokens(host, user.name),
    HOME: layout.home(host, user.name),
    USER: user.name,
    LOGNAME: user.name,
    TMPDIR: "/tmp",
    PATH: [`${host.release.prefix}/sbin`, `${host.release.prefix}/bin`, "/usr/sbin:/usr/bin:/sbin:/bin"].join(":"),
  };
  const shared = shellWords(layout.shared(labDir));
  const script = (prefix, command) => `#!/bin/sh
export ${shellWords(...Object.entries(variables).map((pair) => pair.join("=")))}
case "$PWD/" in ${shared}/*) ;; *) cd ${shared} || exit ;; esac
exec ${prefix.length > 0 ? shellWords(...prefix) : ""} env --chdir="$PWD" ${command}
`;
  await mkdir(dir, { recursive: true });
  await writeFile(runLauncher(host, user.name), script(enter(host, user), '"$@"'), { mode: 0o755 });
  // The tool takes the launcher's place, so a signal from the caller reaches the tool itself.
  await writeFile(join(dir, "lab-tool"), script(enterInPlace(host, user), '"${0##*/}" "$@"'), { mode: 0o755 });
  await Promise.all(tools.map((tool) => symlink("lab-tool", join(dir, tool))));
}
