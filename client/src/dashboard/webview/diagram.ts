import type { DashboardDiagram, DiagramLink } from "../../../../server/src/lsp/protocol";
import { drawLink, drawPool, type Verify } from "./diagram-boxes";
import { element, refill } from "./dom";
import type { Follow } from "./panels";
import { type Box, lanesOf, pathOf, type Wire, wiresOf } from "./wiring";

/** Later wires cover earlier ones, so a shared lane looks as well as the best link in it. */
const LAYERS: readonly DiagramLink["health"][] = ["broken", "unknown", "loading", "warning", "working"];

/** The pools and their links. The style sheet places the boxes, and the wires are drawn behind them. */
export class Diagram {
  private readonly summary = Object.assign(element("span", "summary"), { role: "status" });
  private readonly wires = shape("svg", { class: "wires", "aria-hidden": "true" });
  private readonly list = element("ul", "pools");
  private readonly board = element("div", "board", this.wires, this.list);
  private readonly heading = element("summary", "", element("h2", "", "Pools and links"), " ", this.summary);
  readonly root = element(
    "section",
    "panel diagram",
    Object.assign(element("details", "", this.heading, this.board), { open: true }),
  );
  private pools = new Map<string, HTMLElement>();
  private links: readonly (DiagramLink & { readonly box: HTMLElement })[] = [];
  private shown: string | undefined;

  constructor(
    private readonly follow: Follow,
    private readonly verify: Verify,
  ) {
    Object.assign(this.root, { ariaLabel: "Pools and links", hidden: true });
    new ResizeObserver(() => this.drawWires()).observe(this.board);
    for (const event of ["pointerover", "pointerleave", "focusin", "focusout"]) {
      this.list.addEventListener(event, () => this.drawWires());
    }
  }

  show(data: DashboardDiagram | undefined): void {
    this.root.hidden = !data;
    // Drawing the same again would lose a selection, and a screen reader's place.
    if (!data || JSON.stringify(data) === this.shown) return;
    this.shown = JSON.stringify(data);
    if (this.summary.textContent !== data.summary) this.summary.textContent = data.summary;
    this.pools = new Map(data.pools.map((pool) => [pool.name, drawPool(pool, this.follow)]));
    this.links = data.links.map((link) => ({ ...link, box: drawLink(link, this.verify) }));
    const lanes = lanesOf([...this.pools.keys()], data.links);
    this.board.style.setProperty("--lanes", String(new Set(lanes.values()).size));
    this.board.classList.toggle("unlinked", data.links.length === 0);
    const rows = [...this.pools].map(([name, box]) => {
      const leaving = this.links.filter(({ from }) => from === name).map((link) => link.box);
      const links = Object.assign(element("ul", "links", ...leaving), { ariaLabel: `Links from ${name}` });
      return element("li", lanes.has(name) ? "entered" : "", box, leaving.length > 0 && links);
    });
    refill(this.list, rows);
    this.drawWires();
  }

  private drawWires(): void {
    const { x, y, width } = this.board.getBoundingClientRect();
    function place(box: HTMLElement): Box {
      const { left, top, right, bottom } = box.getBoundingClientRect();
      return { left: left - x, top: Math.round(top - y), right: right - x, bottom: bottom - y };
    }
    const pools = new Map([...this.pools].map(([name, box]) => [name, place(box)]));
    const links = this.links.map(({ from, to, health, box }) => {
      const traced = [box, this.pools.get(to)].some((each) => each?.matches(":hover, :has(:focus-visible)"));
      return { from, to, health, traced, label: place(box) };
    });
    const wires = wiresOf(pools, links, { left: place(this.list).right, right: width });
    wires.sort((a, b) => LAYERS.indexOf(a.health) - LAYERS.indexOf(b.health));
    const bundles = [...pools.keys()].map((pool) => wires.filter(({ to, traced }) => to === pool && !traced));
    this.wires.replaceChildren(...[...bundles, wires.filter(({ traced }) => traced)].flatMap(drawBundle));
  }
}

/** Wires that join, on a gap that parts them from those that they cross. */
function drawBundle(wires: readonly (Wire & { readonly health: string; readonly traced: boolean })[]): SVGElement[] {
  const lines = wires.map(({ stem, route, head, health, traced }) => {
    const wire = shape("g", { class: traced ? `${health} traced` : health });
    // From the arrowhead, so that the dashes of wires that join fall on one another.
    wire.append(
      shape("path", { class: "line", d: `${pathOf(stem)} ${pathOf(route.toReversed())}` }),
      shape("polygon", { class: "head", points: head.join(" ") }),
    );
    return wire;
  });
  return [shape("path", { class: "gap", d: wires.map(({ route }) => pathOf(route)).join(" ") }), ...lines];
}

function shape(tag: keyof SVGElementTagNameMap, attributes: Readonly<Record<string, string>>): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
