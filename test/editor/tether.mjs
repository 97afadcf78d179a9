// Usage: node tether.mjs PROGRAM ARG...
// Runs a program until standard input closes, which the kernel sees to however the parent ends, and then ends it with
// everything that it started.
import { spawn } from "node:child_process";

const [program, ...args] = process.argv.slice(2);
const child = spawn(program, args, { detached: true, stdio: ["ignore", "inherit", "inherit"] });

function killGroup() {
  try {
    process.kill(-child.pid, "SIGKILL");
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

process.stdin.on("end", killGroup).resume();
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, killGroup);
child.on("exit", (status) => {
  killGroup();
  process.exit(status ?? 1);
});
