import { window } from "vscode";
import type { TargetOutcome } from "../../../server/src/lsp/protocol";
import { literal } from "../literal";
import type { Details } from "./details";

/** Gravest first. */
const RESULTS = ["failed", "unknown", "done"] as const;
const SHOW = {
  failed: window.showErrorMessage,
  unknown: window.showWarningMessage,
  done: window.showInformationMessage,
};

/** One notification, however many targets there were, as grave as the worst outcome. */
export async function report(title: string, outcomes: readonly TargetOutcome[], details: Details): Promise<void> {
  const groups = RESULTS.map((result) => outcomes.filter((outcome) => outcome.result === result));
  const [worst, ...rest] = groups.flat();
  if (!worst) return;
  if (rest.length === 0) {
    await SHOW[worst.result](literal(worst.message));
    return;
  }
  const counts = groups.flatMap((group) => (group[0] ? `${group.length} ${group[0].result}` : [])).reverse();
  const summary = `${title}: ${counts.join(", ")}.`;
  const example = worst.result === "done" ? "" : ` ${worst.message}`;
  if (await SHOW[worst.result](literal(summary + example), "Show Each")) {
    details.show([
      summary,
      "",
      ...[worst, ...rest].map(
        ({ target, result, message }) =>
          `${result.padEnd(8)}${message.includes(target) ? message : `${target}: ${message}`}`,
      ),
    ]);
  }
}
