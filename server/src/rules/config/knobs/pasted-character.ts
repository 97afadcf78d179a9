import { span } from "../../../text/span";
import { traceBack } from "../../rule";
import type { ConfigRule } from "../subject";
import { isStrict, pastedIn } from "./stray-text";

/** What each is, and what was typed before a web page or a word processor changed it. The first match counts. */
const LOOKALIKES: readonly (readonly [characters: RegExp, what: string, plain: string])[] = [
  [/[\u201c-\u201f]/, "a curly quote", '"'],
  [/[\u2018-\u201b]/, "a curly quote", "'"],
  [/[\u2010-\u2015\u2212]/, "a typographic dash", "-"],
  [/\uff0c/, "a wide comma", ","],
  [/[\u00a0\u2000-\u200a\u202f\u3000]/, "a special space", " "],
];

export const pastedCharacter: ConfigRule = {
  code: "pasted-character",
  severity: "error",
  title: "A character that only looks like a plain one",
  explanation:
    "Web pages and word processors turn quotes, hyphens and spaces into characters that look the same. HTCondor " +
    "takes them for letters: a number is no longer one, and a host name or a path no longer matches.",
  example: { wrong: "NEGOTIATOR_INTERVAL = \u00a030\n", right: "NEGOTIATOR_INTERVAL = 30\n" },
  evidence: "src/condor_utils/condor_config.cpp, param_integer and param_boolean",
  *check({ assignments }) {
    for (const assignment of assignments) {
      const { value } = assignment.definition.statement;
      for (const at of pastedIn(assignment)) {
        const character = value.text.charAt(at);
        const [, what = "an invisible character", plain = ""] = LOOKALIKES.find(([each]) => each.test(character)) ?? [];
        const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
        const cure = plain === "" ? "Delete it" : `Type a plain ${plain.trim() || "space"}`;
        // Before an option, one dash may stand for two hyphens.
        const isAmbiguous = plain === "-" && /^\s.[a-z]{2}/i.test(` ${value.text}`.slice(at, at + 4));
        yield traceBack(value, {
          span: span(at, at + 1),
          message: `This is ${what} (U+${code}), which HTCondor keeps in the value. ${cure}.`,
          fix: isAmbiguous ? undefined : { title: cure, text: plain },
          atMost: isStrict(assignment) ? assignment.atMost : "warning",
        });
      }
    }
  },
};
