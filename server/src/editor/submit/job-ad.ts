import path from "node:path";
import { printExpression } from "../../classad/printer";
import { hasUnknown, showUnknown } from "../../macro/unknown";
import { jobAdOf } from "../../submit/job-ad";
import type { SubmitFile } from "./file";

/** `Requirements`, `Rank` and the requests decide where a job runs, which is what the ad is opened for. */
const decidesMatch = (name: string) => /^(?:requirements$|rank$|request)/i.test(name);

/** The first job's ad, as `condor_q -long` prints one. Throws a `UserError` if the file makes no job. */
export function jobAdText({ description }: SubmitFile): string {
  const lines = jobAdOf(description)
    .entries()
    .toSorted(([a], [b]) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1))
    .toSorted(([a], [b]) => Number(decidesMatch(b)) - Number(decidesMatch(a)))
    .map(([name, expr]) => `${name} = ${printExpression(expr)}`);
  const comment = [
    `# The first job of ${JSON.stringify(path.basename(description.source.path))}, as Poolkeeper works it out for cluster 1.`,
    "# The access point's own defaults and transforms may change it.",
    ...(lines.some(hasUnknown) ? ["# What is in angle brackets is known only at submission."] : []),
  ];
  return `${[...comment, ...lines.map(showUnknown)].join("\n")}\n`;
}
