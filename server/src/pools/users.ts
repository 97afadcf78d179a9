import { accountingAds } from "../tools/condor-userprio";
import { naturalOrder } from "./model/group";
import { listNegotiators, servedBy } from "./negotiators";
import type { Access } from "./pool";

const UNTOLD = "slots and jobs that are unknown, since its configuration could not be read";

/** A submitter, as one negotiator accounts for them. */
export interface User {
  readonly name: string;
  readonly negotiator: string;
  /** Where there are several negotiators, which slots and jobs this one has. */
  readonly serves?: string;
  /** The effective priority: recent usage times the factor. Lower is served first. */
  readonly priority: number;
  readonly factor: number;
  /** Weighted by SLOT_WEIGHT, which by default counts cores. */
  readonly coresInUse: number;
}

/** Everyone that the pool's negotiators have a record of: by negotiator, then best priority first. */
export async function listUsers(access: Access, signal?: AbortSignal): Promise<User[]> {
  const negotiators = await listNegotiators(access, signal);
  const isAlone = negotiators.length === 1;
  const read = async (negotiator: string) => {
    const [users, serves] = await Promise.all([
      usersOf(access, negotiator, signal),
      isAlone ? undefined : servedBy(access, negotiator, signal),
    ]);
    return isAlone ? users : users.map((user) => ({ ...user, serves: serves ?? UNTOLD }));
  };
  return (await Promise.all(negotiators.map(read))).flat();
}

export async function usersOf(access: Access, negotiator: string, signal?: AbortSignal): Promise<User[]> {
  const ads = await access.runner.run(accountingAds(access.collector, negotiator), signal);
  return ads
    .filter((ad) => !ad.boolean("IsAccountingGroup"))
    .map((ad) => ({
      name: ad.string("Name") ?? "(unnamed)",
      negotiator,
      priority: ad.number("Priority") ?? 0,
      // The negotiator keeps fewer digits than it prints: 1234.5678 comes back as 1234.567799.
      factor: roundFactor(ad.number("PriorityFactor") ?? 0),
      coresInUse: ad.number("WeightedResourcesUsed") ?? 0,
    }))
    .sort((a, b) => a.priority - b.priority || naturalOrder(a.name, b.name));
}

function roundFactor(factor: number): number {
  return Number(factor.toFixed(4));
}
