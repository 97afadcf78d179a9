import { existsSync, readFileSync } from "node:fs";
import { lastLines } from "../setup/command.mjs";
import { runLauncher } from "./launchers.mjs";
import { layout } from "./layout.mjs";
import { startProcess } from "./processes.mjs";
import { ROOT } from "./users.mjs";

const LOG_NAMES = { schedd: "SchedLog", startd: "StartLog" };
const DEATH = /The (\w+) \(pid \d+\) (?:exited with status|died due to)/;

/** A daemon ended while the lab was starting. `log` is all that it wrote. */
class DaemonDied extends Error {
  name = "DaemonDied";

  constructor(host, daemon) {
    const log = readLog(host, daemon);
    super(`The ${daemon} on ${host.fqdn} died. Its log ends:\n${lastLines(log, 10)}`);
    Object.assign(this, { host: host.name, daemon, log });
  }
}

/** Starts a host's daemons. The result throws DaemonDied if one has ended since. */
export function startMaster(host) {
  // In namespaces, a user's gridmanager would inherit root's folder, and miss that user's own tokens.
  const ownTokens = host.pid ? ["env", "--unset=_CONDOR_SEC_TOKEN_DIRECTORY"] : [];
  const command = [runLauncher(host, ROOT.name), ...ownTokens, "condor_master", "-foreground"];
  const master = startProcess(host.dir, command, layout.console(host));
  return () => {
    if (master.exitCode !== null || master.signalCode !== null) throw new DaemonDied(host, "master");
    const death = DEATH.exec(readLog(host, "master"));
    if (death) throw new DaemonDied(host, death[1].toLowerCase());
  };
}

export function readLog(host, daemon) {
  const name = LOG_NAMES[daemon] ?? `${daemon[0].toUpperCase()}${daemon.slice(1)}Log`;
  const files = [layout.local(host, "log", name), ...(daemon === "master" ? [layout.console(host)] : [])];
  return files.map((file) => (existsSync(file) ? readFileSync(file, "utf8") : "")).join("");
}
