import { type CancellationToken, type QuickPickItem, ThemeIcon, window } from "vscode";
import type { Candidate, Candidates } from "../../server/src/lsp/protocol";
import { literal } from "./literal";
import { cancellably } from "./progress";

interface Choice extends QuickPickItem {
  readonly candidate?: Candidate;
}

export interface Wording {
  readonly choose: string;
  readonly nothingToChoose: string;
}

export function queryingPools(query: (token: CancellationToken) => Promise<Candidates>): Promise<Candidates> {
  return cancellably("Querying the pools", query);
}

/** None if the user declines, or there is nothing to choose. */
export function pick({ candidates, notes }: Candidates, wording: Wording, { many = false } = {}): Promise<Candidate[]> {
  if (candidates.length === 0) {
    void window.showInformationMessage(literal([wording.nothingToChoose, ...notes].join(" ")));
    return Promise.resolve([]);
  }

  const picker = window.createQuickPick<Choice>();
  picker.items = [
    ...candidates.map((candidate) => ({
      label: literal(candidate.label),
      description: literal([candidate.pool, candidate.description].filter(Boolean).join(" · ")),
      candidate,
    })),
    // They stay while the user types, since they explain why a name is not found.
    ...notes.map((note) => ({ label: literal(note), iconPath: new ThemeIcon("info"), alwaysShow: true })),
  ];
  Object.assign(picker, {
    placeholder: wording.choose,
    matchOnDescription: true,
    canSelectMany: many && candidates.length > 1,
  });
  return new Promise<Candidate[]>((resolve) => {
    picker.onDidAccept(() => {
      // With no box ticked, Enter means the row that is highlighted.
      const chosen = picker.selectedItems.length > 0 ? picker.selectedItems : picker.activeItems;
      if (chosen.length > 0) resolve(chosen.flatMap(({ candidate }) => candidate ?? []));
    });
    picker.onDidHide(() => resolve([]));
    picker.show();
  }).finally(() => picker.dispose());
}
