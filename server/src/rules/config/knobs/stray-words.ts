import { findingAt } from "../../rule";
import type { ConfigRule } from "../subject";
import { headOf } from "./head";

export const strayWords: ConfigRule = {
  code: "stray-words",
  severity: "warning",
  title: "Words between a name and its =",
  explanation:
    "HTCondor sets the first word of the line and ignores the rest up to the `=`. So `export A = 1` sets `export`, " +
    "`A += b` replaces `A`, and `Memory >= 512`, cut off from the line before, sets the knob `MEMORY`.",
  example: { wrong: "MAX JOBS_RUNNING = 500\n", right: "MAX_JOBS_RUNNING = 500\n" },
  *check({ assignments }) {
    for (const assignment of assignments) {
      const words = headOf(assignment)?.words;
      if (!words?.text) continue;
      const { name } = assignment.definition;
      yield findingAt(words, {
        message: `HTCondor ignores ${words.text.slice(0, 60)} here, and sets ${name}. ${cure(name, words.text)}`,
        atMost: assignment.atMost,
      });
    }
  },
};

function cure(name: string, words: string): string {
  if (words === "+") return `To add to it, write ${name} = $(${name}) and then the new part.`;
  if (/^(?:use|include)$/i.test(name)) return "Write a colon in place of the =.";
  return /^[\w.\s]+$/.test(words) ? "A name is one word." : "Does the line before lack a \\ at its end?";
}
