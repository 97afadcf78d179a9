/** The commands that open what can be read about a row. */
import { commands, type Disposable, Uri, window } from "vscode";
import { type DocumentKind, GetDocumentCandidates } from "../../../server/src/lsp/protocol";
import { registerCommand } from "../commands";
import type { Documents } from "../documents";
import { literal } from "../literal";
import { pick, queryingPools } from "../pick";
import type { Server } from "../server";
import { chosenRows, type Node, OPEN_AD, type RowNode } from "./tree-item";

const FILES: readonly [command: string, kind: Exclude<DocumentKind, "ad">, noun: string][] = [
  ["showLog", "log", "daemon"],
  ["showOutput", "output", "job"],
  ["showErrorOutput", "errorOutput", "job"],
  ["showEvents", "events", "job"],
];

export function registerRowDocuments(server: Server, documents: Documents): Disposable[] {
  let waiting: RowNode | undefined;

  async function show(uri: string | undefined, preserveFocus = false): Promise<void> {
    if (uri !== undefined) await window.showTextDocument(await documents.fetch(Uri.parse(uri)), { preserveFocus });
  }

  /** Two selected rows, or one after the other, since a selection cannot span views. */
  async function compare(row: RowNode, selection?: readonly Node[]): Promise<void> {
    const rows = chosenRows(row, selection).filter((each) => each.documents?.ad);
    if (rows.length > 2) throw new Error("Select two rows to compare their ads.");
    const [left, right] = rows.length === 1 && waiting ? [waiting, row] : rows;
    waiting = right ? undefined : row;
    if (!left?.documents?.ad || !right?.documents?.ad) {
      void window.showInformationMessage(literal(`Now choose Compare Ads on the row to compare ${row.label} with.`));
      return;
    }
    const uris = [left.documents.ad, right.documents.ad].map((uri) => Uri.parse(uri));
    await Promise.all(uris.map((uri) => documents.fetch(uri)));
    await commands.executeCommand("vscode.diff", ...uris, `${left.label} ↔ ${right.label}`);
  }

  return [
    // The focus stays in the tree, so that the arrow keys go on to the next row.
    registerCommand(OPEN_AD, (row: RowNode) => show(row.documents?.ad, true)),
    registerCommand("poolkeeper.compareAds", compare),
    ...FILES.map(([command, kind, noun]) =>
      registerCommand(`poolkeeper.${command}`, async (row?: RowNode) => {
        if (row) return show(row.documents?.[kind]);
        const found = await queryingPools(() => server.request(GetDocumentCandidates, { kind }));
        const [chosen] = await pick(found, { choose: `Choose the ${noun}`, nothingToChoose: `There is no ${noun}.` });
        return show(chosen?.value);
      }),
    ),
  ];
}
