import { cp, mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PROJECT } from "../setup/dependencies.mjs";

export const VSIX = join(PROJECT, "dist/poolkeeper.vsix");

/** Temporary folders for one editor: a copy of the examples with `files` added, a profile, and the user's settings. */
export async function createSandbox(files = {}) {
  const root = await realpath(await mkdtemp(join(tmpdir(), "pk-")));
  const folder = join(root, "examples");
  await cp(join(PROJECT, "test/demo/examples"), folder, { recursive: true });
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
  return {
    root,
    folder,
    profile: join(root, "profile"),
    env: { XDG_CONFIG_HOME: join(root, "config"), XDG_STATE_HOME: join(root, "state") },
    /** Hides the machine's own HTCondor, so that no test can reach a real pool. */
    withoutCondor: { PATH: join(root, "no-programs"), CONDOR_CONFIG: "ONLY_ENV" },
    remove: () => rm(root, { recursive: true, force: true, maxRetries: 5 }),
  };
}
