import { commands, type Disposable, ViewColumn, window, workspace } from "vscode";
import { LANGUAGE_IDS } from "../../server/src/lsp/protocol";
import { registerCommand } from "./commands";

const EXAMPLE = `# Two mistakes. Hover over each, and over a knob's name. Ctrl+Space completes.
use ROLE : Execute

START = KeyboardIdle > 15 * 60 &&
NEGOTIATOR_INTRVAL = 20
`;

/** The steps are in package.json, and their pages in client/media/walkthrough. */
export function registerWalkthrough(extensionId: string): Disposable[] {
  return [
    registerCommand("poolkeeper.getStarted", async () => {
      await loadWalkthroughs();
      await commands.executeCommand("workbench.action.openWalkthrough", `${extensionId}#start`);
    }),
    registerCommand("poolkeeper.openExample", async () => {
      const example = await workspace.openTextDocument({ language: LANGUAGE_IDS.config, content: EXAMPLE });
      await window.showTextDocument(example, ViewColumn.Beside);
    }),
  ];
}

/**
 * VS Code reads the extensions' walkthroughs only at its first use of any, and in a new profile it shows its own
 * meanwhile. Asking about a step that does not exist is such a use, and changes nothing.
 */
async function loadWalkthroughs(): Promise<void> {
  await commands.executeCommand("welcome.markStepIncomplete", "poolkeeper.none").then(undefined, () => undefined);
}
