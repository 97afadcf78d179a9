/** The ways in which an answer gets into an HTCondor file. For a shell, there is `quoteWord` in tools/shell. */
import { quoteString } from "../classad/printer";
import { UserError } from "../text/errors";

/** Names the text, so that the refusal can be tied to the answer. */
export class Unquotable extends UserError {
  constructor(readonly text: string) {
    super("An HTCondor file cannot hold text that has a line break or a control character, or ends in a backslash.");
  }
}

/** As the value of a knob or a submit command, or as part of one. No macro in it is expanded. */
export function configText(text: string): string {
  refuseIfUnquotable(text);
  return text.replaceAll("$", () => "$(DOLLAR)");
}

/** As a ClassAd string within such a value. */
export function configString(text: string): string {
  refuseIfUnquotable(text);
  return configText(quoteString(text));
}

function refuseIfUnquotable(text: string): void {
  if (/[^\P{Cc}\t]|\\\s*$/u.test(text)) throw new Unquotable(text);
}
