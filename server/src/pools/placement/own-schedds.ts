import type { Schedd } from "../jobs/schedds";
import type { Pool } from "../pool";

const SELECTION = {
  constraint: 'MyType == "Scheduler" || MyType == "DaemonMaster"',
  attributes: ["MyType", "Name", "Machine", "CollectorHost"],
};

/** By name. A schedd that only flocks to the pool is listed by its collector too, but without its master. */
export async function ownSchedds({ source }: Pool, signal: AbortSignal): Promise<(Schedd & { collector?: string })[]> {
  const ads = await source.daemons(SELECTION, signal);
  const members = new Set(ads.filter((ad) => ad.string("MyType") === "DaemonMaster").map((ad) => ad.string("Machine")));
  return ads
    .filter((ad) => ad.string("MyType") === "Scheduler" && (members.size === 0 || members.has(ad.string("Machine"))))
    .map((ad) => {
      const name = ad.string("Name") ?? "";
      return { name, host: ad.string("Machine") ?? name, collector: ad.string("CollectorHost")?.split(/[\s,]/)[0] };
    })
    .sort((a, b) => a.name.localeCompare(b.name));
}
