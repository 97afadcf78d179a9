/** The ways in which an answer gets into an HTCondor file. For a shell, there is `quoteWord` in tools/shell. */
import { quoteString } from "../classad/printer";
import { UserError } from "../text/errors";

/** Names the text, so that the refusal can be tied to the answer. */
export class Unquotable extends UserError {
  constructor(readonly text: string) {
    super(
      "An HTCondor file cannot hold text that has a line break, a control character, $$(...) or $(DOLLAR), or ends in a backslash.",
    );
  }
}

/** As the value of a knob or a submit command, or as part of one. No macro in it is expanded. */
export function configText(text: string): string {
  refuseIfUnquotable(text);
  return text.replace(/\$(?=\w*\()/g, () => "$(DOLLAR)");
}

/** As a ClassAd string within such a value. */
export function configString(text: string): string {
  refuseIfUnquotable(text);
  return configText(quoteString(text));
}

/** HTCondor reads again what $(DOLLAR) gave, and passes over one that follows a dollar sign. */
export function isQuotable(text: string): boolean {
  return !/[^\P{Cc}\t]|\\\s*$|\$\$\w*\(|\$\(dollar[):]/iu.test(text);
}

function refuseIfUnquotable(text: string): void {
  if (!isQuotable(text)) throw new Unquotable(text);
}
