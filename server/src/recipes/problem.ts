import type { Path } from "./values";

/** Why a recipe cannot be made from some answers. */
export interface Problem {
  /** The answer to change, such as "pools.0.name". Empty if it cannot be laid to one. */
  readonly id: string;
  readonly message: string;
  /** The answer was not given at all. */
  readonly missing?: boolean;
}

export function idOf(path: Path): string {
  return path.join(".");
}

export function isWithin(id: string, outer: string): boolean {
  return id === outer || id.startsWith(`${outer}.`);
}

export function describeProblem({ id, message }: Problem, name = id): string {
  return id === "" ? message : `${name}: ${message}`;
}
