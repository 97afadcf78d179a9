import { existsSync, readdirSync, readFileSync } from "node:fs";

/**
 * Whatever shows that a lab's folder is in use: processes that mention it anywhere, or have something of it mounted,
 * and the folder itself. On purpose, this does not rely on the mark that tearing down goes by.
 */
export function tracesOf(dir) {
  const mentionsDir = (pid) => ["environ", "cmdline", "mountinfo"].some((file) => read(pid, file).includes(dir));
  const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name) && mentionsDir(name));
  return [...pids.map((pid) => read(pid, "cmdline").replaceAll("\0", " ")), ...(existsSync(dir) ? [dir] : [])];
}

function read(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return ""; // It has ended, or is another user's.
  }
}
