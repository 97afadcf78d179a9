/** What to say of a line that is neither a setting nor a queue line. */
import type { StatementOf } from "../macro/statements";
import { replaceWith } from "../text/finding";
import { findInvisible, INVISIBLE, lookalikeOf } from "../text/lookalikes";
import type { Traced } from "../text/traced";
import type { Fault } from "./model";

type Complaint = Pick<Fault, "message" | "fix">;

const VALID_NAME = /^[\w./]+$/;
const MISSPELT_QUEUE = /^q[ue]{1,5}(?![\w.])|^queue(?=\d)/i;

export function strayLine(line: Traced): Complaint {
  const { text } = line;
  const fixed = (better: string) => (line.locate()?.exact ? { fix: replaceWith(better) } : {});
  if (text.startsWith("\uFEFF"))
    return { message: "condor_submit cannot read a byte order mark. Save the file as UTF-8 without one." };
  const pasted = findInvisible(text);
  if (pasted) {
    const { name, fix } = lookalikeOf(text.charAt(pasted.span.start));
    return {
      message: `This line has ${name}, which condor_submit takes for a letter. ${fix.title}.`,
      ...fixed(text.replace(INVISIBLE, (each) => lookalikeOf(each).fix.text)),
    };
  }
  const [word] = MISSPELT_QUEUE.exec(text) ?? [];
  if (word)
    return {
      message: "Expected the word queue, and a space before anything that follows it.",
      ...fixed(`queue ${text.slice(word.length).trim()}`.trim()),
    };
  const [, name, value] = /^(\+?[\w.]+)\s*:\s*(?!\/\/|\\)(.*)$/.exec(text) ?? [];
  if (name)
    return { message: "A submit file sets a value with =, not with a colon.", ...fixed(`${name} = ${value ?? ""}`) };
  if (/^(?:\/\/|;)/.test(text)) return { message: "A comment begins with #." };
  if (/^[\w+.]+(?:\s+\w+)+\s*=(?!=)/.test(text))
    return { message: "A name cannot hold a space. Join its words with _." };
  return { message: "Expected NAME = value, or a queue line. Is an = missing, or a \\ at the end of the line before?" };
}

/** `name` has been expanded. */
export function badName(
  name: string,
  statement: StatementOf<"assignment">,
): (Complaint & Pick<Fault, "kind">) | undefined {
  if (name.toLowerCase() === "queue") {
    const fix = replaceWith(`queue ${statement.value.text}`.trim());
    return { kind: "queue", message: "queue takes no =. Write the number of jobs right after it.", fix };
  }
  if (VALID_NAME.test(name) || (/^[+-]/.test(name) && statement.operator === "=")) return undefined;
  if (findInvisible(name)) return { kind: "syntax", message: strayLine(statement.name).message };
  return { kind: "syntax", message: "A name is made of letters, digits, _ and dots, and stands before the =." };
}
