import { SUBSYSTEMS } from "../../../catalog/daemons";
import { replaceWith } from "../../../text/finding";
import { span } from "../../../text/span";
import { nearMiss } from "../../../text/spelling";
import { type FileFinding, traceBack } from "../../rule";
import type { Assignment, ConfigRule, Subject } from "../subject";
import { knobSpelling } from "./knob-spelling";
import { bareName, renamer, siteNames } from "./site-names";

export const misspeltKnob: ConfigRule = {
  code: "misspelt-knob",
  severity: "warning",
  title: "A name that is a slip away from a knob",
  explanation:
    "This name, or the daemon before its dot, is a slip away from one that HTCondor knows, and no value refers to " +
    "it. HTCondor takes it for a macro of your own, so the knob keeps its default.",
  example: { wrong: "DEAMON_LIST = MASTER\n", right: "DAEMON_LIST = MASTER\n" },
  *check(subject) {
    const site = subject.shared(siteNames);
    const rename = renamer(subject);
    for (const assignment of subject.assignments) {
      const { definition, knob, atMost } = assignment;
      const { name } = definition.statement;
      if (name.text !== definition.name) continue;
      yield misspeltPrefix(assignment, subject);

      const typed = bareName(assignment);
      if ((knob && !knob.loose) || site.mentions(typed.text)) continue;
      const meant = subject.shared(knobSpelling)(typed.text);
      if (meant === undefined || belongsToSiteDaemon(typed.text, meant, subject)) continue;
      if (!subject.configuration.complete && looksLikeAttribute(typed.text, meant)) continue;
      yield traceBack(name, {
        span: typed,
        message: `HTCondor has no knob ${typed.text}, so this line has no effect. Did you mean ${meant}?`,
        fix: rename(assignment, meant),
        atMost,
      });
    }
  },
};

/** VMType is no slip for VM_TYPE if a file that we have not seen advertises it. */
function looksLikeAttribute(typed: string, meant: string): boolean {
  return /^[A-Z]+[a-z][^_]*$/.test(typed) && meant.includes("_");
}

/** With a daemon SCHEDDB, SCHEDDB_ARGS is no slip for SCHEDD_ARGS. */
function belongsToSiteDaemon(typed: string, meant: string, subject: Subject): boolean {
  const site = subject.shared(siteNames);
  const meantWords = meant.toUpperCase().split("_");
  const differing = typed.split("_").filter((word) => !meantWords.includes(word.toUpperCase()));
  return differing.some((word) => site.sets(word) && site.mentions(word));
}

function misspeltPrefix({ definition, knob, atMost }: Assignment, subject: Subject): FileFinding | undefined {
  const { name } = definition.statement;
  const prefix = /^\w+(?=\.)/.exec(name.text)?.[0];
  const site = subject.shared(siteNames);
  // Any other word may be the local name of a second daemon.
  if (!knob || prefix === undefined || site.mentions(prefix) || site.sets(prefix)) return undefined;
  const meant = nearMiss(prefix, SUBSYSTEMS);
  if (meant === undefined) return undefined;
  const contested = subject.configuration.latest(meant + name.text.slice(prefix.length));
  return traceBack(name, {
    span: span(0, prefix.length),
    message: `No daemon is called ${prefix}, so none reads this line. Did you mean ${meant}?`,
    fix: contested ? undefined : replaceWith(meant),
    atMost,
  });
}
