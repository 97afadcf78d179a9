/**
 * condor_off, condor_on, condor_restart and condor_reconfig, which are one program. Daemons are picked by constraint:
 * -name takes a startd to be called what its master is, and -addr with -peaceful exits 0 without stopping anything.
 */
import { quoteString } from "../classad/printer";
import { asBuffer } from "../text/bytes";
import { poolArguments } from "./arguments";
import type { ToolCall } from "./call";
import { notAccepted } from "./not-accepted";

const COMMAND_SENT = /^Sent "(?!Set-Peaceful)/m;
const PEACEFUL_SENT = /^Sent "Set-Peaceful-Shutdown"/gm;

/** A daemon that gets a command. */
export interface Addressee {
  /** For messages: "the master node1.example.org". */
  readonly label: string;
  /** The ads by which the tools may find it. */
  readonly listings: readonly { readonly adType: string; readonly name: string }[];
}

/**
 * A master does not pass on that a stop is peaceful. condor_off tells the daemons itself, and carries on if it could
 * not, whereupon their jobs are evicted. This is that first half alone, which fails unless each of them was told.
 */
export function announcePeaceful(collector: string | undefined, daemons: readonly Addressee[]) {
  const peer = daemons.map(({ label }) => label).join(" and ");
  const allTold = (output: Uint8Array) => asBuffer(output).toString().match(PEACEFUL_SENT)?.length === daemons.length;
  const noRefusals = (output: Uint8Array): ReadonlyMap<string, string> => {
    if (!allTold(output)) throw notAccepted(peer);
    return new Map();
  };
  return {
    ...control(collector, "condor_off", ["-peaceful"], peer, daemons),
    parse: noRefusals,
    // Having told them, it finds no master that fits, and exits 1.
    parseFailure: ({ stdout, stderr }) => (stderr.includes("addresses for master's") ? noRefusals(stdout) : undefined),
  } satisfies ToolCall<ReadonlyMap<string, string>>;
}

/** Has a master stop its daemon of one type, or all of them. `patient` are those that are to wait for their jobs. */
export function turnOff(
  collector: string | undefined,
  master: Addressee,
  type: string | undefined,
  patient: readonly Addressee[],
): ToolCall<void> {
  return control(collector, "condor_off", ["-peaceful", ...typeArguments(type)], master.label, [master, ...patient]);
}

/** Has a master start its daemon of one type, or all of them. */
export function turnOn(collector: string | undefined, master: Addressee, type: string | undefined): ToolCall<void> {
  return control(collector, "condor_on", typeArguments(type), master.label, [master]);
}

/** Tells a daemon to exit once its jobs have ended. Its master then starts it again. */
export function restartPeacefully(collector: string | undefined, daemon: Addressee, type: string): ToolCall<void> {
  return control(collector, "condor_restart", ["-peaceful", ...typeArguments(type)], daemon.label, [daemon]);
}

/** The same, but its jobs are killed. */
export function restartAtOnce(collector: string | undefined, daemon: Addressee, type: string): ToolCall<void> {
  return control(collector, "condor_restart", ["-fast", ...typeArguments(type)], daemon.label, [daemon]);
}

/** Without a type the daemon is a master, which passes it on to all of its own. */
export function reconfigure(collector: string | undefined, daemon: Addressee, type?: string): ToolCall<void> {
  return control(collector, "condor_reconfig", typeArguments(type), daemon.label, [daemon]);
}

function typeArguments(type: string | undefined): string[] {
  return type === undefined ? [] : ["-daemon", type];
}

function control(
  collector: string | undefined,
  program: string,
  options: readonly string[],
  peer: string,
  daemons: readonly Addressee[],
): ToolCall<void> {
  const constraint = daemons
    .flatMap(({ listings }) => listings)
    .map(({ adType, name }) => `MyType == "${adType}" && Name == ${quoteString(name)}`)
    .join(" || ");
  return {
    program,
    args: [...poolArguments(collector), ...options, "-constraint", constraint],
    effect: "changes",
    peer,
    // With a constraint it exits 0 even when it was denied.
    parse(output) {
      if (!COMMAND_SENT.test(asBuffer(output).toString())) throw notAccepted(peer);
    },
  };
}
