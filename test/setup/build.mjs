import { output } from "./command.mjs";
import { PROJECT } from "./dependencies.mjs";

/** Vitest's global set-up. Tests run the built command, which could otherwise be missing, or older than its source. */
export async function setup() {
  await output(process.execPath, ["esbuild.config.mjs"], { cwd: PROJECT });
}
