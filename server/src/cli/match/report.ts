import { indent, layOut } from "../../classad/layout";
import { parseExpression } from "../../classad/parser";
import type { Analysis, ClauseAnalysis } from "../../match/analysis";
import type { Missing } from "../../match/missing";
import type { Refusal } from "../../match/refusals";
import { count, someOf } from "../../text/wording";

const NUMBER_WIDTH = 9;
const TEXT_WIDTH = 100;
const REFUSALS_SHOWN = 10;
const NAMES_SHOWN = 3;

/** The answer first, then the evidence. */
export function describeAnalysis(analysis: Analysis): string {
  const { clauses, refusals, suggestions } = analysis;
  const hidden = refusals.length - REFUSALS_SHOWN;
  const sections = [
    summary(analysis),
    suggestions.length === 0 ? [] : ["What would help:", ...suggestions.map(({ text }) => `  - ${text}`)],
    ["The job's requirements:", ...describeClauses(clauses)],
    refusals.length === 0
      ? []
      : [
          "Why slots refuse it:",
          row(["Slots"], "Clause"),
          ...refusals.slice(0, REFUSALS_SHOWN).map(describeRefusal),
          ...(hidden > 0 ? [row([""], `and ${count(hidden, "more clause")}, which --format json lists`)] : []),
        ],
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}

function summary({ slots, matching, fitsNow, fitsLater, rejectedByJob, rejectedBySlot }: Analysis): string[] {
  return [
    `The job matches ${matching} of ${count(slots, "slot")}.`,
    row([fitsNow], "could start it now"),
    row([fitsLater], "could once running jobs leave"),
    row([rejectedByJob], "fail the job's requirements"),
    row([rejectedBySlot], "meet them, but refuse the job"),
  ];
}

function describeClauses(clauses: readonly ClauseAnalysis[]): string[] {
  const columns = clauses.some(({ drained }) => drained > 0) ? 3 : 2;
  const rows = clauses.map((clause) => {
    const notes = [
      ...whyUndefined(clause),
      ...(clause.error > 0 ? [`an error for ${count(clause.error, "slot")}`] : []),
    ];
    return row(
      [clause.matching, clause.cumulative, clause.drained].slice(0, columns),
      withNotes(wrapped(clause.text), notes),
    );
  });
  return [row(["Alone", "So far", "Drained"].slice(0, columns), "Clause"), ...rows];
}

function describeRefusal(refusal: Refusal): string {
  const notes = [...whyUndefined(refusal), someOf(refusal.names, NAMES_SHOWN)];
  return row([refusal.slots], withNotes(`${refusal.attribute}: ${wrapped(refusal.text)}`, notes));
}

function whyUndefined(counts: { undefined: number; missing: readonly Missing[] }): string[] {
  const names = counts.missing.map(({ attribute }) => attribute);
  const reason = names.length > 0 ? `, for want of ${someOf(names, NAMES_SHOWN)}` : "";
  return counts.undefined > 0 ? [`undefined for ${count(counts.undefined, "slot")}${reason}`] : [];
}

function withNotes(text: string, notes: readonly string[]): string {
  return [text, ...notes.map((note) => `  (${note})`)].join("\n");
}

function wrapped(text: string): string {
  const { expr, findings } = parseExpression(text);
  return findings.length > 0 ? text : layOut(expr, TEXT_WIDTH);
}

function row(numbers: readonly (number | string)[], text: string): string {
  const columns = `${numbers.map((number) => String(number).padStart(NUMBER_WIDTH)).join("")}  `;
  return columns + indent(text, " ".repeat(columns.length));
}
