/** The commands that filter and group a view. */
import { commands, type Disposable, type TreeView, window } from "vscode";
import { type Arrangement, CheckFilter } from "../../../server/src/lsp/protocol";
import { registerCommand } from "../commands";
import { asValidation } from "../remark";
import type { Server } from "../server";
import type { RowProvider } from "./row-provider";
import type { Node } from "./tree-item";

/** Takes an `Arrangement` of the Slots or the Queues view, and shows that. With `pool`, it goes to that row. */
export const SHOW_ROWS = "poolkeeper.showRows";

export interface View {
  readonly provider: RowProvider;
  readonly tree: TreeView<Node>;
}

const GROUPINGS = [
  { label: "Machine", description: "No groups", attribute: undefined },
  { label: "State", attribute: "State" },
  { label: "Operating system", attribute: "OpSysAndVer" },
  { label: "User", attribute: "RemoteUser" },
  { label: "HTCondor version", attribute: "CondorVersion" },
];
const OTHER = { label: "Another attribute...", description: "Such as a rack", attribute: undefined };

export function registerArranging(server: Server, slots: View, queues: View): Disposable[] {
  return [
    registerCommand("poolkeeper.filterSlots", () =>
      askFilter(server, slots, "Filter Slots", 'alice, or GPUs > 0 && State == "Unclaimed"'),
    ),
    registerCommand("poolkeeper.filterJobs", () =>
      askFilter(server, queues, "Filter Jobs", "bob held, or RequestMemory > 8000"),
    ),
    registerCommand("poolkeeper.clearSlotFilter", () => arrange(slots, { filter: undefined })),
    registerCommand("poolkeeper.clearJobFilter", () => arrange(queues, { filter: undefined })),
    registerCommand(SHOW_ROWS, async ({ view, filter, groupBy, pool }: Arrangement & { pool?: string }) => {
      const shown = view === "slots" ? slots : queues;
      await arrange(shown, { filter, groupBy });
      if (pool !== undefined) await revealPool(shown, pool);
    }),
    registerCommand("poolkeeper.groupSlots", () => askGrouping(slots)),
  ];
}

async function revealPool({ provider, tree }: View, pool: string): Promise<void> {
  const row = (await provider.getChildren()).find((node) => node.kind === "pool" && node.pool === pool);
  if (row) await tree.reveal(row, { focus: true, expand: true });
}

async function askFilter(server: Server, view: View, title: string, placeHolder: string): Promise<void> {
  const { arrangement } = view.provider;
  const filter = await window.showInputBox({
    ...{ title, placeHolder, value: arrangement.filter },
    prompt: "Some text, or a ClassAd constraint.",
    validateInput: async (typed) =>
      asValidation(await server.request(CheckFilter, { view: arrangement.view, filter: typed })),
  });
  if (filter !== undefined) await arrange(view, { filter: filter.trim() === "" ? undefined : filter.trim() });
}

async function askGrouping(view: View): Promise<void> {
  const choice = await window.showQuickPick([...GROUPINGS, OTHER], { placeHolder: "Group slots by" });
  if (choice !== OTHER) return choice && arrange(view, { groupBy: choice.attribute });
  const groupBy = await window.showInputBox({
    title: "Group Slots",
    placeHolder: "Rack",
    prompt: "The name of an attribute of the slots.",
    validateInput: (name) => (/^[A-Za-z_]\w*$/.test(name) ? undefined : "Use letters, digits and underscores."),
  });
  return groupBy === undefined ? undefined : arrange(view, { groupBy });
}

async function arrange({ provider, tree }: View, change: Partial<Arrangement>): Promise<void> {
  provider.rearrange(change);
  const { view, filter, groupBy } = provider.arrangement;
  tree.description = groupBy && `by ${groupBy}`;
  // Above the rows, since a description is cut short, and a filter that is forgotten hides things.
  tree.message = filter && `Filter: ${filter}`;
  await commands.executeCommand("setContext", `poolkeeper.filtered.${view}`, filter !== undefined);
  await commands.executeCommand(`poolkeeper.${view}.focus`);
}
