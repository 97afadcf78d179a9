/** The dashboard's page. It draws what the extension sends, and knows nothing of HTCondor. */
import type { Dashboard } from "../../../../server/src/lsp/protocol";
import type { FromPage, ToPage } from "../messages";
import { Diagram } from "./diagram";
import { element, refill } from "./dom";
import { MachineMap } from "./map";
import { drawPanel, drawTile, type Follow } from "./panels";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const extension = acquireVsCodeApi();
const follow: Follow = (link) => extension.postMessage({ type: "follow", link });

const chooser = Object.assign(element("select"), { ariaLabel: "Pool" });
const age = element("span", "age");
const refresh = element("button", "refresh", "Refresh");
const notices = Object.assign(element("div", "notices"), { role: "status" });
const tiles = element("div", "tiles");
const diagram = new Diagram(follow, (link) => extension.postMessage({ type: "verify", link }));
const map = new MachineMap(follow);
const panels = element("div", "panels");
const figures = element("main", "", tiles, diagram.root, map.root, panels);
let choices: Dashboard["choices"] = [];

function show(dashboard: Dashboard): void {
  // New options would close the list while someone is choosing from it.
  if (JSON.stringify(choices) !== JSON.stringify(dashboard.choices)) {
    choices = dashboard.choices;
    chooser.replaceChildren(...choices.map((pool) => element("option", "", pool ?? "All pools")));
  }
  chooser.selectedIndex = choices.indexOf(dashboard.pool);
  age.textContent = dashboard.age;
  showNotices(dashboard.notices);
  refill(
    tiles,
    dashboard.tiles.map((tile, index) => drawTile(tile, index, follow)),
  );
  refill(
    panels,
    dashboard.panels.map((panel) => drawPanel(panel, follow)),
  );
  diagram.show(dashboard.diagram);
  map.show(dashboard.map);
}

function showNotices(all: Dashboard["notices"]): void {
  // A screen reader would read them out again.
  if (notices.textContent === all.map(({ text }) => text).join("")) return;
  notices.replaceChildren(...all.map(({ text, fault }) => element("p", fault ? "notice fault" : "notice", text)));
}

addEventListener("message", ({ data, origin }: MessageEvent<ToPage | undefined>) => {
  // VS Code's frame around the page has the page's own origin.
  if (origin !== window.origin) return;
  if (data?.type === "dashboard") show(data.dashboard);
  else if (data?.type === "failure") showNotices([{ text: `Nothing here is up to date. ${data.text}`, fault: true }]);
  else return;
  figures.classList.toggle("outdated", data.type === "failure");
});
chooser.addEventListener("change", () => {
  extension.postMessage({ type: "choose", pool: choices[chooser.selectedIndex] ?? null });
});
refresh.addEventListener("click", () => extension.postMessage({ type: "refresh" }));

document.body.append(element("header", "", element("h1", "", "Dashboard"), chooser, age, refresh), notices, figures);
extension.postMessage({ type: "ready" });
