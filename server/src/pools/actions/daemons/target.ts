import { UserError } from "../../../text/errors";

export const DAEMON_TYPES = ["master", "startd", "schedd", "negotiator", "collector"] as const;

export type DaemonType = (typeof DAEMON_TYPES)[number];

/** Reads `TYPE/NAME`. A bare name is a master's. */
export function parseTarget<Type extends string>(target: string, types: readonly Type[]) {
  const [, prefix = "master", name = target] = /^(\w+)\/(.*)$/s.exec(target) ?? [];
  const type = types.find((known) => known === prefix.toLowerCase());
  if (type === undefined) throw new UserError(`"${prefix}" is no type of daemon. Use one of: ${types.join(", ")}.`);
  return { type, name };
}

/** The host that a daemon's or a slot's name ends in. */
export function hostIn(name: string): string {
  return name.slice(name.lastIndexOf("@") + 1);
}

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}
