import type { DashboardLine, DashboardLink, DashboardPanel, DashboardTile } from "../../../../server/src/lsp/protocol";
import { badge, element } from "./dom";

export type Follow = (link: DashboardLink) => void;

export function drawTile({ label, value, mark, link }: DashboardTile, index: number, follow: Follow): HTMLElement {
  const parts = [element("span", "value", value, badge(mark)), " ", element("span", "label", label)];
  if (!link) return element("div", "tile", ...parts);
  const button = element("button", "tile", ...parts);
  button.dataset.key = String(index);
  button.addEventListener("click", () => follow(link));
  return button;
}

export function drawPanel(
  { title, mark, summary, columns, lines, notes }: DashboardPanel,
  follow: Follow,
): HTMLElement {
  const bars = lines.some(({ share }) => share !== undefined);
  const heads = columns.map((column) => Object.assign(element("th", "", column), { scope: "col" }));
  const head = element("tr", "", ...heads.slice(0, 1), bars && element("td", "bar"), ...heads.slice(1));
  const rows = lines.map((line) => drawLine(line, title, follow));
  const section = element(
    "section",
    "panel",
    element("h2", "", title, badge(mark)),
    element("p", "summary", summary),
    rows.length > 0 && element("table", "", element("thead", "", head), element("tbody", "", ...rows)),
    ...notes.map((note) => element("p", "note", note)),
  );
  section.ariaLabel = title;
  return section;
}

function drawLine({ cells: [name = "", ...rest], share, link }: DashboardLine, panel: string, follow: Follow) {
  const label = element(link ? "button" : "span", "name", name);
  label.dataset.key = `${panel} ${name}`;
  // The cells beside it say the same in figures.
  const bar = Object.assign(element("progress"), { value: share ?? 0, ariaHidden: "true" });
  const row = element(
    "tr",
    link ? "linked" : "",
    Object.assign(element("th", "", label), { scope: "row" }),
    share !== undefined && element("td", "bar", bar),
    ...rest.map((cell) => element("td", "", cell)),
  );
  // Enter on the button is a click too, and rises to its row.
  if (link) row.addEventListener("click", () => follow(link));
  return row;
}
