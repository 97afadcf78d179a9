/** The commands that open what can be read about a row. */
import { commands, type Disposable, Uri, window } from "vscode";
import { type DocumentKind, GetDocumentCandidates } from "../../../server/src/lsp/protocol";
import { registerCommand } from "../commands";
import type { Documents } from "../documents";
import { pick, queryingPools } from "../pick";
import type { Server } from "../server";
import { chosenRows, OPEN_AD, type RowNode, type Selection } from "./tree-item";

const FILES: readonly [command: string, kind: Exclude<DocumentKind, "ad">, noun: string][] = [
  ["showLog", "log", "daemon"],
  ["showOutput", "output", "job"],
  ["showErrorOutput", "errorOutput", "job"],
  ["showEvents", "events", "job"],
];

export function registerRowDocuments(server: Server, documents: Documents): Disposable[] {
  let waiting: RowNode | undefined;

  async function showAd(row: RowNode | undefined): Promise<void> {
    const uri = chosenRows(row)[0]?.documents?.ad;
    // The focus stays in the tree, so that the arrow keys go on to the next row.
    if (uri !== undefined)
      await window.showTextDocument(await documents.fetch(Uri.parse(uri)), { preserveFocus: true });
  }

  async function showEnd(uri: string | undefined): Promise<void> {
    if (uri === undefined) return;
    const document = await documents.fetch(Uri.parse(uri));
    await window.showTextDocument(document, { selection: document.lineAt(document.lineCount - 1).range });
  }

  /** Two selected rows, or one after the other, since a selection cannot span views. */
  async function compare(row: RowNode | undefined, selection?: Selection): Promise<void> {
    const rows = chosenRows(row, selection).filter((each) => each.documents?.ad);
    if (rows.length > 2) throw new Error("Select two rows to compare their ads.");
    const [left, right] = rows.length === 1 && waiting ? [waiting].concat(rows) : rows;
    waiting = right ? undefined : row;
    if (!left?.documents?.ad || !right?.documents?.ad) {
      void window.showInformationMessage("Now choose Compare Ads on the row to compare it with.");
      return;
    }
    const uris = [left.documents.ad, right.documents.ad].map((uri) => Uri.parse(uri));
    await Promise.all(uris.map((uri) => documents.fetch(uri)));
    await commands.executeCommand("vscode.diff", ...uris, `${left.label} ↔ ${right.label}`);
  }

  return [
    registerCommand(OPEN_AD, showAd),
    registerCommand("poolkeeper.compareAds", compare),
    ...FILES.map(([command, kind, noun]) =>
      registerCommand(`poolkeeper.${command}`, async (row?: RowNode) => {
        if (row) return showEnd(row.documents?.[kind]);
        const found = await queryingPools((token) => server.request(GetDocumentCandidates, { kind }, token));
        const [chosen] = await pick(found, { choose: `Choose the ${noun}`, nothingToChoose: `There is no ${noun}.` });
        return showEnd(chosen?.value);
      }),
    ),
  ];
}
