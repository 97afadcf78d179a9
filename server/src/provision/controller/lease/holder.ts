/** A running copy of the controller, as others see it. */
import { randomBytes } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import * as z from "zod";
import { version } from "../../../../../package.json";
import { hasCode } from "../../../pools/errors";

export const FORMS = ["job", "systemd"] as const;
export type Form = (typeof FORMS)[number];

/** An installed copy finds `FORM:ID` in this variable. */
export const INSTALLATION = "POOLKEEPER_INSTALLATION";

export const holderSchema = z.object({
  /** Never the same for two processes. */
  id: z.string(),
  host: z.string(),
  pid: z.int().positive(),
  release: z.string(),
  installation: z.string().optional(),
  /** Among which processes `pid` means this one: a boot and a PID namespace. Known only on Linux. */
  space: z.string().optional(),
  /** In clock ticks since the boot. It tells the process from a later one with its number. */
  started: z.string().optional(),
});

export type Holder = z.infer<typeof holderSchema>;

export function thisCopy(env: NodeJS.ProcessEnv): Holder {
  return {
    id: randomBytes(8).toString("hex"),
    host: hostname(),
    pid: process.pid,
    release: version,
    installation: env[INSTALLATION],
    space: ownSpace(),
    started: inspect(process.pid)?.started,
  };
}

export function formOf({ installation }: Holder): Form | undefined {
  return FORMS.find((form) => installation?.startsWith(`${form}:`));
}

export function describeHolder({ pid, host }: Pick<Holder, "pid" | "host">): string {
  return `process ${pid} on ${host}`;
}

/** False wherever there is doubt, as for any process on another host. */
export function isProvablyDead({ pid, space, started }: Holder): boolean {
  if (space === undefined || space !== ownSpace()) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (hasCode(error, "ESRCH")) return true;
  }
  const now = inspect(pid);
  return now !== undefined && (now.state === "Z" || now.started !== started);
}

function ownSpace(): string | undefined {
  try {
    // Where /proc belongs to another namespace, its numbers are not ours.
    if (readlinkSync("/proc/self") !== String(process.pid)) return undefined;
    return `${readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim()} ${readlinkSync("/proc/self/ns/pid")}`;
  } catch {
    return undefined;
  }
}

function inspect(pid: number) {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    // The name before these may hold spaces and brackets.
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return { state: fields[0], started: fields[19] };
  } catch {
    return undefined;
  }
}
