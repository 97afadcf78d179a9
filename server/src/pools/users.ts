import { UserError } from "../text/errors";
import { collectorAds } from "../tools/condor-status";
import { accountingAds } from "../tools/condor-userprio";
import { naturalOrder } from "./model/group";
import type { Access } from "./pool";

/** A submitter, as one negotiator accounts for them. */
export interface User {
  readonly name: string;
  readonly negotiator: string;
  /** The effective priority: recent usage times the factor. Lower is served first. */
  readonly priority: number;
  readonly factor: number;
  /** Weighted by SLOT_WEIGHT, which by default counts cores. */
  readonly coresInUse: number;
}

/** Everyone that the pool's negotiators have a record of: by negotiator, then best priority first. */
export async function listUsers(access: Access, signal?: AbortSignal): Promise<User[]> {
  const negotiators = await listNegotiators(access, signal);
  return (await Promise.all(negotiators.map((negotiator) => usersOf(access, negotiator, signal)))).flat();
}

export async function listNegotiators({ runner, collector }: Access, signal?: AbortSignal): Promise<string[]> {
  const selection = { constraint: 'MyType == "Negotiator"', attributes: ["Name"] };
  const ads = await runner.run(collectorAds(collector, "any", selection), signal);
  const names = [...new Set(ads.flatMap((ad) => ad.string("Name") ?? []))];
  if (names.length === 0) {
    throw new UserError("The collector lists no negotiator, which is what keeps the users. Check that one is on.");
  }
  return names.sort(naturalOrder);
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
