import { spawn } from "node:child_process";
import { closeSync, openSync, readdirSync, readFileSync } from "node:fs";
import { basename, sep } from "node:path";

/**
 * Every process of a lab inherits this variable, naming the lab's folder or a host's within it.
 * Process groups would not do: daemons and jobs start their own, and outlive their parents.
 */
export const OWNER_VARIABLE = "POOLKEEPER_LAB_OWNER";

/** Starts a process that belongs to `dir` and may outlive this one. What it prints goes to `logFile`. */
export function startProcess(dir, [program, ...args], logFile) {
  const log = openSync(logFile, "a");
  const env = { PATH: "/usr/sbin:/usr/bin:/sbin:/bin", [OWNER_VARIABLE]: dir };
  const child = spawn(program, args, { env, cwd: dir, detached: true, stdio: ["ignore", log, log] });
  closeSync(log);
  child.unref();
  return child;
}

/** The live processes of a lab's or a host's folder, as `{pid, program}`. */
export function processesOf(dir) {
  if (process.platform !== "linux") return [];
  const prefix = `${OWNER_VARIABLE}=${dir}`;
  const isOurs = (entry) => entry === prefix || entry.startsWith(prefix + sep);
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name) && readList(name, "environ").some(isOurs))
    .map((pid) => ({ pid: Number(pid), program: programOf(readList(pid, "cmdline")) }));
}

/** Signals a process, which may have just ended. */
export function signalProcess(pid, signal) {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

// Unpacked programs run under Debian's loader, which names them after --argv0.
const programOf = (args) => basename(args[1] === "--argv0" ? args[2] : args[0]);

function readList(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8").split("\0");
  } catch {
    return [""]; // It has ended, or is another user's.
  }
}
