import { Option } from "commander";
import { UsageError } from "../../../text/errors";

export interface DaemonOption {
  readonly daemon?: string;
}

export function daemonOption(types: readonly string[]): Option {
  return new Option("--daemon <type>", "the type of daemon that a name stands for (default: master)").choices(types);
}

/** A name as `TYPE/NAME`, if --daemon gives the type. */
export function toTarget(name: string, { daemon }: DaemonOption): string {
  if (daemon === undefined) return name;
  if (/^\w+\//.test(name)) throw new UsageError(`${name} has a type already. Leave out --daemon.`);
  return `${daemon}/${name}`;
}
