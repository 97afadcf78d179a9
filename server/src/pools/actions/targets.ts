/** The names by which actions know their targets. */
import type { User } from "../users";

export function daemonTarget(type: string, name: string): string {
  return `${type}/${name}`;
}

/** Each negotiator keeps its own priorities, so where there are several, a name alone is not enough. */
export function userTarget({ name, negotiator }: User, all: readonly User[]): string {
  return hasSeveralNegotiators(all) ? `${negotiator}#${name}` : name;
}

/** It may be that only one of them has users yet. */
export function hasSeveralNegotiators(all: readonly User[]): boolean {
  return all[0]?.serves !== undefined || all[0]?.negotiator !== all.at(-1)?.negotiator;
}

export function jobTarget(schedd: string, id: string): string {
  return `${schedd}#${id}`;
}
