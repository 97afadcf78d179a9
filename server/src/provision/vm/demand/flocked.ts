import { scheddJobs } from "../../../tools/condor-q";
import { idOf, printId } from "../../../pools/jobs/ids";
import type { Seen } from "../join";
import type { Flocker } from "./flocking";

const SELECTION = {
  constraint: "RemotePool =!= undefined && RemoteHost =!= undefined",
  attributes: ["ClusterId", "ProcId", "RemoteHost", "User"],
};

/** A schedd's jobs that run in other pools. It knows of a payload whose guest the collector has lost. */
export async function readFlocked(
  { schedd, access: { runner, collector } }: Pick<Flocker, "schedd" | "access">,
  signal?: AbortSignal,
): Promise<NonNullable<Seen["flocked"]>[number][]> {
  const ads = await runner.run(scheddJobs(collector, schedd, SELECTION), signal);
  return ads.map((ad) => ({
    ...{ id: printId(idOf(ad)), schedd, user: ad.string("User") },
    machine: ad.string("RemoteHost")?.replace(/^.*@/, "") ?? "",
  }));
}
