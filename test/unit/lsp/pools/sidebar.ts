import { onTestFinished } from "vitest";
import { treeOf } from "../../../../server/src/lsp/pools/views";
import { pageOf, targetsOf } from "../../../../server/src/lsp/pools/views/tree";
import { Fleet } from "../../../../server/src/pools/monitor/fleet";

/** The views of some pools, once what the topics need has been read. A view is its id, or an arrangement. */
export async function sidebarOf(loadPools, ...topics) {
  const fleet = new Fleet(Array.isArray(loadPools) ? () => loadPools : loadPools, () => {});
  onTestFinished(() => fleet.dispose());
  fleet.watch(new Set(topics));
  await fleet.invalidate();

  const tree = (view) => treeOf(fleet, typeof view === "string" ? { view } : view);
  const page = (view, parent, offset = 0, limit = 100) => pageOf(tree(view), { parent, offset, limit });
  /** Opens every row but those that would cost a query of their own. */
  const rows = (view, parent) =>
    page(view, parent).rows.flatMap((row) => [row, ...(/^(History|Users)$/.test(row.label) ? [] : rows(view, row.id))]);
  const row = (view, label) => rows(view).find((each) => each.label === label);
  return {
    ...{ fleet, page, rows, row },
    outline: (view) => rows(view).map(({ kind, status, label }) => `${kind} ${status} ${label}`),
    targets: (view, label, action) => targetsOf(tree(view), [row(view, label).id], action).map(({ name }) => name),
  };
}
