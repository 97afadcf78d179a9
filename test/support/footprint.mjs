import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { waitFor } from "../lab/wait.mjs";

/** The variables with which a language server can be measured. */
export const measurable = (folder) => ({
  NODE_OPTIONS: `--expose-gc --require ${JSON.stringify(join(import.meta.dirname, "heap-probe.cjs"))}`,
  POOLKEEPER_HEAP_FOLDER: folder,
});

/** With those that have ended and were not waited for. Linux only. */
export const childrenOf = (pid) =>
  (readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? []).map(Number);

/** What a language server and its pool service hold together, once no tool is running. */
export async function footprintOf(server, folder) {
  const [service] = childrenOf(server);
  await waitFor("every tool to end", () => childrenOf(service).length === 0);
  const total = { processes: 1 + childrenOf(server).length, descriptors: 0, heldMB: 0, residentMB: 0 };
  for (const pid of [server, service]) {
    const file = join(folder, String(pid));
    rmSync(file, { force: true });
    process.kill(pid, "SIGUSR2");
    await waitFor("a count of the heap", () => existsSync(file));
    const { heapUsed, external, rss } = JSON.parse(readFileSync(file, "utf8"));
    total.descriptors += readdirSync(`/proc/${pid}/fd`).length;
    total.heldMB += (heapUsed + external) / 1e6;
    total.residentMB += rss / 1e6;
  }
  return total;
}
