/** What the extension and the dashboard's page say to each other. The page's bundle takes only the types. */
import type { Dashboard, DashboardLink } from "../../../server/src/lsp/protocol";

export type ToPage =
  { readonly type: "dashboard"; readonly dashboard: Dashboard } | { readonly type: "failure"; readonly text: string };

export type FromPage =
  | { readonly type: "ready" }
  | { readonly type: "refresh" }
  | { readonly type: "choose"; readonly pool: string | null }
  | { readonly type: "verify"; readonly link: string }
  | { readonly type: "follow"; readonly link: DashboardLink };

/** The page shows text from ads, so it may ask only for what it was offered. Anything else gives nothing. */
export function checkMessage(message: unknown, shown: Dashboard | undefined): FromPage | undefined {
  const { type, pool, link } = fieldsOf(message);
  if (type === "ready" || type === "refresh") return { type };
  if (type === "choose") {
    const chosen = shown?.choices.find((choice) => choice === pool);
    return chosen === undefined ? undefined : { type, pool: chosen };
  }
  if (type === "verify") {
    const drawn = shown?.diagram?.links.find(({ name }) => name === link);
    return drawn && { type, link: drawn.name };
  }
  if (type !== "follow" || !shown) return undefined;
  const wanted = fieldsOf(link);
  const linked = [...shown.tiles, ...shown.panels.flatMap(({ lines }) => lines), ...shown.map.cells];
  const ofPools = shown.diagram?.pools.flatMap(({ slots, queues }) => [slots, queues]) ?? [];
  const offered = [...linked.flatMap((each) => each.link ?? []), ...ofPools].find(
    ({ view, filter, pool }) => view === wanted.view && filter === wanted.filter && pool === wanted.pool,
  );
  return offered && { type, link: offered };
}

function fieldsOf(value: unknown): Partial<Record<string, unknown>> {
  return typeof value === "object" && value !== null ? value : {};
}
