import { createHash } from "node:crypto";
import { once } from "node:events";
import { constants } from "node:fs";
import { open } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";

const RETRY_MS = 200;
const BSD_O_EXLOCK = 0x20;

/** Runs `work` while no other process holds `key`. The kernel holds the lock, so a killed holder leaves none stale. */
export async function withLock(key, work) {
  const name = `poolkeeper-${createHash("sha256").update(key).digest("hex").slice(0, 32)}`;
  let lock = await tryLock(name);
  if (!lock) console.error(`Waiting for another run to finish with ${key}`);
  while (!lock) {
    await delay(RETRY_MS);
    lock = await tryLock(name);
  }
  try {
    return await work();
  } finally {
    await lock.close();
  }
}

async function tryLock(name) {
  try {
    if (process.platform === "linux") return await listen(`\0${name}`);
    if (process.platform === "win32") return await listen(`\\\\.\\pipe\\${name}`);
    return await open(join(tmpdir(), name), constants.O_CREAT | constants.O_NONBLOCK | BSD_O_EXLOCK);
  } catch (error) {
    if (error.code === "EADDRINUSE" || error.code === "EAGAIN") return undefined;
    throw error;
  }
}

async function listen(address) {
  const server = createServer().listen(address);
  await once(server, "listening");
  return server;
}
