import type { Demand } from "../../../tools/slurm/records";

/** While there are no nodes, Slurm does not say that a job also lacks a licence. */
export class Licences {
  private readonly free: Map<string, number>;

  constructor(free: ReadonlyMap<string, number> = new Map()) {
    this.free = new Map(free);
  }

  lacking({ licences, anyLicence }: Demand): string | undefined {
    const short = licences.filter((licence) => !this.isFree(licence)).map(({ name }) => name);
    if (!anyLicence) return short[0];
    return short.length === licences.length ? short.join(" or ") : undefined;
  }

  take({ licences, anyLicence }: Demand): void {
    const taken = anyLicence ? licences.filter((licence) => this.isFree(licence)).slice(0, 1) : licences;
    for (const { name, amount } of taken) this.free.set(name, (this.free.get(name) ?? amount) - amount);
  }

  private isFree({ name, amount }: Demand["licences"][number]): boolean {
    return amount <= (this.free.get(name) ?? amount);
  }
}
