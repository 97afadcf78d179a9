import { groupBy, sum } from "../model/group";
import type { Claim } from "./nodes";

/** What one user or group holds. */
export interface Share {
  /** Null for the claims that name none. */
  readonly name: string | null;
  readonly slots: number;
  readonly cpus: number;
  readonly memoryMiB: number;
  readonly gpus: number;
  /** The values of AccountingGroup among its slots. */
  readonly accounts: readonly string[];
}

/** The most cores first. */
export function sharesOf(claims: readonly Claim[], by: "user" | "group"): Share[] {
  const shares = groupBy(
    claims,
    (claim) => claim[by] ?? "",
    (own, name): Share => ({
      name: name === "" ? null : name,
      slots: own.length,
      cpus: sum(own, ({ cpus }) => cpus),
      memoryMiB: sum(own, ({ memoryMiB }) => memoryMiB),
      gpus: sum(own, ({ gpus }) => gpus),
      accounts: [...new Set(own.flatMap(({ account }) => account ?? []))].sort(),
    }),
  );
  return [...shares.values()].sort((a, b) => b.cpus - a.cpus);
}
