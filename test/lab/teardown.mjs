import { spawn } from "node:child_process";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { processesOf, signalProcess } from "./processes.mjs";
import { waitFor } from "./wait.mjs";

/** Ends a lab's processes and removes its folder. Its mounts and networks exist only in namespaces, and go with them. */
export async function tearDown(dir) {
  const killAll = () => {
    const processes = processesOf(dir);
    for (const { pid } of processes) signalProcess(pid, "SIGKILL");
    return processes.length === 0;
  };
  await waitFor(`the processes of ${dir} to end`, killAll, { intervalMs: 50 });
  await rm(dir, { recursive: true, force: true, maxRetries: 5 });
}

/** Has the lab torn down when this process ends, however it ends. Calling the result withdraws that. */
export function tearDownOnExit(dir) {
  const script = fileURLToPath(new URL("watchdog.mjs", import.meta.url));
  // Detached, so that a signal to this process's group spares it.
  const watchdog = spawn(process.execPath, [script, dir], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  const ended = once(watchdog, "exit");
  watchdog.unref();
  return async () => {
    watchdog.ref();
    watchdog.kill("SIGKILL");
    await ended;
  };
}
