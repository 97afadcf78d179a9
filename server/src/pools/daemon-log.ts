import { asBuffer } from "../text/bytes";
import { UserError } from "../text/errors";
import { fetchLog, type LogServer } from "../tools/condor-fetchlog";
import { Census, type Daemon } from "./actions/daemons/census";
import { DAEMON_TYPES, type DaemonType, parseTarget } from "./actions/daemons/target";
import type { Access } from "./pool";

export const LOG_TYPES = [...DAEMON_TYPES, "starter", "shadow"] as const;

const MOST_BYTES = 1024 * 1024;
const NEWLINE = 0x0a;

/** The end of the log of `TYPE/NAME`. A starter is named by its slot, and the shadows by their schedd. */
export async function readDaemonLog(access: Access, target: string, signal?: AbortSignal): Promise<string> {
  const { type, name, log } = logOf(target);
  const census = await Census.take(access, [name], signal);
  return tail(await access.runner.run(fetchLog(access.collector, serverFor(census, type, name), log), signal));
}

/** Which log is meant, and the daemon that it is kept beside. */
function logOf(target: string): { type: DaemonType; name: string; log: string } {
  const { type, name } = parseTarget(target, LOG_TYPES);
  if (type === "shadow") return { type: "schedd", name, log: "SHADOW" };
  if (type !== "starter") return { type, name, log: type.toUpperCase() };
  const [, slot, startd] = /^([\w-]+)@(.+)$/s.exec(name) ?? [];
  if (!slot || !startd) throw new UserError(`"${name}" is not a slot's name. Give one like slot1_2@node.example.org.`);
  return { type: "startd", name: startd, log: `STARTER.${slot}` };
}

/** The master, since a log is most wanted when its daemon is down. It knows only the log of the first of a type. */
function serverFor(census: Census, type: DaemonType, name: string): LogServer {
  const daemon = census.find(type, name);
  if (!daemon) return census.masterFor(type, name);
  const master = census.masterOf(daemon);
  return master && census.isAlone(daemon) ? master : itself(daemon);
}

function itself(daemon: Daemon): LogServer {
  return { ...daemon, name: daemon.address ?? daemon.name };
}

function tail(log: Uint8Array): string {
  const bytes = asBuffer(log);
  if (bytes.length <= MOST_BYTES) return bytes.toString();
  const end = bytes.subarray(-MOST_BYTES);
  const megabytes = (bytes.length / MOST_BYTES).toFixed(1);
  const notice = `[This is the last 1 MiB of ${megabytes} MiB. condor_fetchlog gives the whole log.]`;
  return `${notice}\n${end.subarray(end.indexOf(NEWLINE) + 1).toString()}`;
}
