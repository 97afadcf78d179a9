import { cp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { output } from "../setup/command.mjs";

const EXAMPLES = new URL("examples", import.meta.url);
const SNAPSHOT = new URL("snapshot", import.meta.url);

/** A copy of the examples that the lab's users can see, so that condor_submit works in the editor's terminal. */
export async function liveWorkspace(lab) {
  const folder = join(lab.shared, "examples");
  await cp(EXAMPLES, folder, { recursive: true });
  await output("chmod", ["-R", "a+rwX", folder]); // The lab's folder keeps everyone else out.
  return folder;
}

/** A copy of the examples in `dir`, with settings that name the recorded pool. */
export async function recordedWorkspace(dir) {
  const folder = join(dir, "examples");
  await cp(EXAMPLES, folder, { recursive: true });
  await cp(SNAPSHOT, join(folder, "snapshot"), { recursive: true });
  const settings = { version: 1, pools: [{ name: "recorded", snapshot: "snapshot" }] };
  await writeFile(join(folder, "poolkeeper.jsonc"), `${JSON.stringify(settings, null, 2)}\n`);
  return folder;
}
