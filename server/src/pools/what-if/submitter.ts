import type { ClassAd } from "../../classad/ad";
import { EXAMPLE_SUBMITTER, type Submitter } from "../../submit/job-ad/submitter";
import { partition } from "../model/group";
import type { WholePool } from "../whole-pool";

/** condor_submit writes its own machine's platform and domain into the requirements. The pool's usual ones stand in. */
export function likelySubmitter(
  { slots, queues }: Pick<WholePool, "slots" | "queues">,
  env: NodeJS.ProcessEnv,
): Submitter {
  const jobs = queues.flatMap(({ ads }) => ads);
  return {
    arch: usual(slots, "Arch") ?? EXAMPLE_SUBMITTER.arch,
    opSys: usual(slots, "OpSys") ?? EXAMPLE_SUBMITTER.opSys,
    domain: usual(jobs, "FileSystemDomain") ?? usual(slots, "FileSystemDomain") ?? EXAMPLE_SUBMITTER.domain,
    owner: env.USER ?? env.USERNAME ?? EXAMPLE_SUBMITTER.owner,
  };
}

function usual(ads: readonly ClassAd[], attribute: string): string | undefined {
  const values = ads.flatMap((ad) => ad.string(attribute) ?? []);
  return [...partition(values, (value) => value).values()].sort((a, b) => b.length - a.length)[0]?.[0];
}
