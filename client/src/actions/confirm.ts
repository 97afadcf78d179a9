import { window } from "vscode";
import type { PlanSummary } from "../../../server/src/lsp/protocol";
import { literal } from "../literal";
import type { Details } from "./details";

/** A desktop dialog does not scroll, and its buttons must stay on the screen. */
const MOST_CONSEQUENCES = 10;
const MOST_COMMANDS = 5;
const LONGEST_LINE = 400;
const SHOW_ALL = "Show Whole Plan";

export async function confirm(
  { question, consequences, commands, outline }: PlanSummary,
  button: string,
  details: Details,
): Promise<boolean> {
  const whole = layOut(consequences, commands);
  const detail = layOut(shorten(consequences, MOST_CONSEQUENCES), shorten(outline, MOST_COMMANDS));
  // A modal dialog shows plain text, so the commands need no quoting and can be copied as they are.
  const answer = await window.showWarningMessage(
    question,
    { modal: true, detail },
    button,
    ...(detail === whole ? [] : [SHOW_ALL]),
  );
  if (answer !== SHOW_ALL) return answer === button;
  details.show([question, "", whole]);
  // Not modal this time, so that the plan can be scrolled.
  return (await window.showWarningMessage(literal(question), button, "Cancel")) === button;
}

function layOut(consequences: readonly string[], commands: readonly string[]): string {
  return [...consequences, ["This will run:", ...commands].join("\n")].join("\n\n");
}

function shorten(lines: readonly string[], most: number): string[] {
  const shown = lines
    .slice(0, most)
    .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line));
  return lines.length > most ? [...shown, `… and ${lines.length - most} more.`] : shown;
}
