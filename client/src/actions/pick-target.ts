import { ProgressLocation, ThemeIcon, window, type QuickPickItem } from "vscode";
import { GetCandidates, type Target } from "../../../server/src/lsp/protocol";
import { literal } from "../literal";
import type { Server } from "../server";
import type { Action } from "./actions";

interface Choice extends QuickPickItem {
  readonly target?: Target;
}

/** Asks what the action should be done to. Undefined if the user declines, or there is nothing to choose. */
export async function pickTarget(server: Server, action: Action): Promise<Target | undefined> {
  const { candidates, notes } = await window.withProgress(
    { location: ProgressLocation.Window, title: "Querying the pools" },
    () => server.request(GetCandidates, { action: action.id }),
  );
  if (candidates.length === 0) {
    void window.showInformationMessage(literal([action.nothingToChoose, ...notes].join(" ")));
    return undefined;
  }

  const choices: Choice[] = [
    ...candidates.map(({ target, description }) => ({
      label: literal(target.name),
      description: literal(`${target.pool} · ${description}`),
      iconPath: new ThemeIcon("server"),
      target,
    })),
    // They stay while the user types, since they explain why a name is not found.
    ...notes.map((note) => ({ label: literal(note), iconPath: new ThemeIcon("info"), alwaysShow: true })),
  ];
  const choice = await window.showQuickPick(choices, { placeHolder: action.choose, matchOnDescription: true });
  return choice?.target;
}
