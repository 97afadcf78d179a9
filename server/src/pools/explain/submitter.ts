import type { ClassAd } from "../../classad/ad";
import type { Facts } from "./facts";

/** Who the negotiator takes the job's user to be. */
export interface Submitter {
  /** With the accounting group, and without the domain. */
  readonly name: string;
  /** What the job's schedd says of them. */
  readonly ad?: ClassAd;
  /** What the negotiator says of them. */
  readonly account?: ClassAd;
}

/** The domain is left out, since a schedd may put its own in place of the job's. */
export function submitterName(job: ClassAd): string {
  return job.string("AccountingGroup") ?? withoutDomain(job.string("User") ?? job.string("Owner") ?? "");
}

export function findSubmitter({ job, schedd, users = [] }: Facts, accounts: readonly ClassAd[]): Submitter {
  const name = submitterName(job);
  const isTheirs = (ad: ClassAd) => withoutDomain(ad.string("Name") ?? "").toLowerCase() === name.toLowerCase();
  const ad = users.find(
    (each) => each.string("MyType") === "Submitter" && each.string("ScheddName") === schedd && isTheirs(each),
  );
  const namesakes = accounts.filter((each) => !each.boolean("IsAccountingGroup") && isTheirs(each));
  const account = ad ? namesakes.find((each) => each.string("Name") === ad.string("Name")) : namesakes[0];
  return { name, ad, account };
}

export function withoutDomain(name: string): string {
  return name.replace(/@[^@]*$/, "");
}
