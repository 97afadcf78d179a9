/** Text from the user arrives in a job's ad as it was typed, or is refused. */
import type { ClassAd } from "../../../classad/ad";
import { UserError } from "../../../text/errors";
import { type JobTool, reasonOption } from "../../../tools/condor-act-on-jobs";
import type { Evidence } from "../action";
import { changed, unchanged } from "./evidence";
import type { Share } from "./job-action";

const LONGEST_TEXT = 4000;

export interface ReasonOptions {
  readonly reason?: string;
}

export function checkText(text: string, what: string): void {
  if (/[\0\r\n]/.test(text)) {
    throw new UserError(
      `The ${what} holds a line break or a zero byte, which HTCondor cannot store. Write it on one line.`,
    );
  }
  // By the time a command's argument is seen, U+FFFD has taken the place of each invalid byte.
  if (/[\p{Cs}\uFFFD]/u.test(text)) {
    throw new UserError(`The ${what} is not valid UTF-8, so it would not arrive as typed. Retype it in UTF-8.`);
  }
  if (text.length > LONGEST_TEXT)
    throw new UserError(`The ${what} is over ${LONGEST_TEXT} characters long. Shorten it.`);
}

/** An empty reason is none. `attribute` is where the schedd keeps it. */
export function reasonFor(tool: JobTool, attribute: string, { reason = "" }: ReasonOptions) {
  checkText(reason, "reason");
  return {
    optionsFor: ({ release }: Share) => (reason === "" ? [] : reasonOption(tool, reason, release)),
    /** For a job that is in the wanted state, which `fact` says in a sentence without its full stop. */
    confirm(fact: string, ad: ClassAd): Evidence {
      if (reason === "") return changed(`${fact}.`);
      const stored = ad.string(attribute);
      if (stored?.startsWith(`${reason} (by user `)) return changed(`${fact}: ${stored}`);
      return unchanged(`${fact} ${stored === undefined ? "without the reason." : `for another reason: ${stored}`}`);
    },
  };
}
