import { replaceWith } from "../../../text/finding";
import { nearMiss } from "../../../text/spelling";
import type { ConfigRule } from "../subject";
import { aboutValue, knobValues, unquoted } from "./values";

/** HTCondor reads only the first letter of a security level. */
const LEVELS = new Map(
  Object.entries({ REQUIRED: "ryt", PREFERRED: "p", OPTIONAL: "o", NEVER: "nf" }).flatMap(([level, letters]) =>
    letters.split("").map((letter) => [letter, level] as const),
  ),
);

export const invalidChoice: ConfigRule = {
  code: "invalid-choice",
  severity: "error",
  title: "A word that is not among the knob's choices",
  explanation:
    "This knob takes one of a few words, without quotes. HTCondor mostly passes over any other word. Of a security " +
    "level it reads only the first letter, so `OFF` means `OPTIONAL`, and it exits if that letter begins no level.",
  example: { wrong: "SEC_DEFAULT_ENCRYPTION = MANDATORY\n", right: "SEC_DEFAULT_ENCRYPTION = REQUIRED\n" },
  evidence: "src/condor_io/condor_secman.cpp, SecMan::sec_req_param",
  *check(subject) {
    for (const each of subject.shared(knobValues)) {
      const { choices, removedValues = {} } = each.knob;
      const { text } = each.value;
      if (!choices || Object.hasOwn(removedValues, text.toLowerCase())) continue;
      const isLevel = choices.includes("PREFERRED");
      const choice = (word: string) => choices.find((known) => known.toLowerCase() === word.toLowerCase());
      if (choice(text) !== undefined || (isLevel && /^(?:yes|no|true|false)$/i.test(text))) continue;

      const current = choices.filter((word) => !Object.hasOwn(removedValues, word.toLowerCase()));
      const quoted = choice(unquoted(text));
      const meant = quoted ?? nearMiss(unquoted(text), current);
      const level = isLevel ? LEVELS.get(text.charAt(0).toLowerCase()) : undefined;
      const exits = isLevel && level === undefined;
      const effect = exits ? ", and daemons exit on it" : level ? `, and its first letter makes it ${level}` : "";
      const cure = quoted
        ? "Leave out the quotes."
        : meant
          ? `Did you mean ${meant}?`
          : `Choose from ${current.join(", ")}.`;
      yield aboutValue(each, {
        message: `${text.slice(0, 60)} is not a choice for ${each.definition.name}${effect}. ${cure}`,
        fix: meant === undefined ? undefined : replaceWith(meant),
        atMost: exits ? undefined : "warning",
      });
    }
  },
};
