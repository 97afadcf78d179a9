import type { Demand } from "../../../tools/slurm/records";

/** While there are no nodes, Slurm does not say that a job also lacks a licence. */
export class Licences {
  private readonly free: Map<string, number>;

  constructor(free: ReadonlyMap<string, number> = new Map()) {
    this.free = new Map(free);
  }

  lacking({ licences }: Demand): string | undefined {
    return licences.find(({ name, amount }) => amount > (this.free.get(name) ?? amount))?.name;
  }

  take({ licences }: Demand): void {
    for (const { name, amount } of licences) this.free.set(name, (this.free.get(name) ?? amount) - amount);
  }
}
