import type { ClassAd } from "../../classad/ad";
import { SubmitDescription } from "../../submit/description";
import { jobAdOf } from "../../submit/job-ad";
import type { Source } from "../../text/source";
import { complain } from "../output";

export function jobAdFromSubmitFile(
  source: Source,
  surroundings: ConstructorParameters<typeof SubmitDescription>[1],
): ClassAd {
  const description = new SubmitDescription(source, surroundings);
  if (description.queues.length > 1) complain("The file has several queue statements. This is the first one's job.");
  return jobAdOf(description);
}
