import type { DashboardMap, MapCell } from "../../../../server/src/lsp/protocol";
import { badge, element } from "./dom";
import { gridFor, indexAt, placeOf, step } from "./grid";
import { painterFor } from "./paint";
import type { Follow } from "./panels";

const SWATCH = 12;
const TROUBLES: readonly MapCell["state"][] = ["draining", "failing", "silent"];
const HELP = "Map of machines. Arrow keys move, N goes to the next that needs attention, and Enter shows its slots.";

/** One canvas for all machines. The cursor and the tooltip lie above it, so moving them paints nothing. */
export class MachineMap {
  private readonly heading = element("div", "heading");
  private readonly canvas = element("canvas");
  private readonly cursor = element("div", "cursor");
  private readonly tooltip = element("div", "tooltip");
  private readonly area = element("div", "area", this.canvas, this.cursor, this.tooltip);
  readonly root = element("section", "panel map", this.heading, this.area);
  private data: DashboardMap = { mark: "loading", legend: [], cells: [] };
  private grid = gridFor(0, 0, 1);
  private current = 0;

  constructor(private readonly follow: Follow) {
    const { canvas } = this;
    this.root.ariaLabel = "Machines";
    Object.assign(canvas, { tabIndex: 0, role: "application", ariaLabel: HELP });
    this.tooltip.role = "status";
    this.point(undefined);
    canvas.addEventListener("pointermove", (event) => this.point(this.indexOf(event)));
    canvas.addEventListener("pointerleave", () => this.point(undefined));
    canvas.addEventListener("click", (event) => this.open(this.indexOf(event)));
    canvas.addEventListener("focus", () => this.point(this.current));
    canvas.addEventListener("blur", () => this.point(undefined));
    canvas.addEventListener("keydown", (event) => this.press(event));
    new ResizeObserver(() => this.width() !== canvas.width && requestAnimationFrame(() => this.paint())).observe(
      this.area,
    );
    // VS Code sets a theme's colours on the root, and its kind on the body.
    const themes = new MutationObserver(() => this.paint());
    for (const each of [document.documentElement, document.body]) themes.observe(each, { attributes: true });
  }

  show(data: DashboardMap): void {
    const name = this.data.cells[this.current]?.name;
    this.data = data;
    this.current = Math.max(
      0,
      data.cells.findIndex((cell) => cell.name === name),
    );
    this.paint();
  }

  private paint(): void {
    const { canvas, data } = this;
    const none = data.cells.length === 0;
    this.heading.replaceChildren(
      element("h2", "", "Machines", badge(data.mark)),
      none && !data.mark
        ? element("p", "summary", "The collector lists no slot.")
        : element("ul", "legend", ...data.legend.map(drawLegend)),
    );
    canvas.hidden = none;
    const grid = (this.grid = gridFor(data.cells.length, this.width(), devicePixelRatio));
    [canvas.width, canvas.height] = [this.width(), grid.rows * grid.pitch];
    const paint = painterFor(canvas);
    data.cells.forEach((cell, index) => paint(cell, ...placeOf(grid, index), grid.size));
    if (!this.tooltip.hidden) this.point(this.current);
  }

  private width(): number {
    return Math.round(this.area.clientWidth * devicePixelRatio);
  }

  private indexOf({ offsetX, offsetY }: MouseEvent): number | undefined {
    return indexAt(this.grid, offsetX * devicePixelRatio, offsetY * devicePixelRatio);
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const next = event.key.toLowerCase() === "n" ? this.nextTrouble() : step(this.grid, this.current, event.key);
    if (next !== undefined) {
      this.point(next);
      this.cursor.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter" || event.key === " ") this.open(this.current);
    else if (event.key === "Escape") this.point(undefined);
    else return;
    event.preventDefault();
  }

  private nextTrouble(): number {
    const troubled = this.data.cells.flatMap(({ state }, index) => (TROUBLES.includes(state) ? index : []));
    return troubled.find((index) => index > this.current) ?? troubled[0] ?? this.current;
  }

  private open(index: number | undefined): void {
    const link = index === undefined ? undefined : this.data.cells[index]?.link;
    if (link) this.follow(link);
  }

  private point(index: number | undefined): void {
    const { cursor, tooltip, grid } = this;
    const cell = index === undefined ? undefined : this.data.cells[index];
    cursor.hidden = tooltip.hidden = !cell;
    if (index === undefined || !cell) return;
    this.current = index;
    tooltip.replaceChildren(element("strong", "", cell.name), `\n${cell.detail}`);
    const [x, y] = placeOf(grid, index);
    const left = Math.max(0, Math.min(x, this.width() - tooltip.offsetWidth * devicePixelRatio));
    for (const [name, pixels] of Object.entries({ x, y, left, size: grid.size })) {
      this.area.style.setProperty(`--${name}`, `${pixels / devicePixelRatio}px`);
    }
  }
}

function drawLegend({ state, label, machines }: DashboardMap["legend"][number]): HTMLElement {
  const size = Math.round(SWATCH * devicePixelRatio);
  const swatch = Object.assign(element("canvas"), { width: size, height: size, ariaHidden: "true" });
  painterFor(swatch)({ state, share: 0.5 }, 0, 0, size);
  return element("li", "", swatch, `${label} `, element("strong", "", machines));
}
