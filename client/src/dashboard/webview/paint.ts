/** How a machine looks. The height of its fill is its use, and each state that needs attention has a sign. */
import type { MapCell } from "../../../../server/src/lsp/protocol";

type State = MapCell["state"];
type Stroke = readonly [x1: number, y1: number, x2: number, y2: number];

/** In a square of side 1. */
const SIGNS: Partial<Record<State, readonly Stroke[]>> = {
  draining: [[0.2, 0.8, 0.8, 0.2]],
  failing: [
    [0.2, 0.2, 0.8, 0.8],
    [0.2, 0.8, 0.8, 0.2],
  ],
  silent: [[0.5, 0.15, 0.5, 0.85]],
  unavailable: [[0.2, 0.5, 0.8, 0.5]],
};

/** Paints at a place and size in the canvas's own pixels. */
export type Painter = (cell: Pick<MapCell, "state" | "share">, x: number, y: number, size: number) => void;

/** In the colours of the theme as it is now. */
export function painterFor(canvas: HTMLCanvasElement): Painter {
  const pen = canvas.getContext("2d");
  const style = getComputedStyle(document.body);
  const colours = new Map<string, string>();
  function colour(name: State | "paper" | "outline"): string {
    const value = colours.get(name) ?? style.getPropertyValue(`--map-${name}`).trim();
    colours.set(name, value);
    return value;
  }

  return ({ state, share }, x, y, size) => {
    if (!pen) return;
    const sign = SIGNS[state];
    // A machine with one job must not look empty, nor one with a free core full.
    const used = state === "partial" ? Math.min(size - 1, Math.max(1, Math.round(share * size))) : size;
    pen.fillStyle = colour(state);
    if (state === "partial" || state === "idle") {
      pen.globalAlpha = 0.28;
      pen.fillRect(x, y, size, size);
      pen.globalAlpha = 1;
    }
    if (state !== "idle") pen.fillRect(x, y + size - used, size, used);
    if (state === "idle" || colour("outline") !== "none") {
      pen.strokeStyle = colour(state);
      pen.lineWidth = 1;
      pen.strokeRect(x + 0.5, y + 0.5, size - 1, size - 1);
    }
    if (!sign) return;
    pen.strokeStyle = colour("paper");
    pen.lineWidth = Math.max(1, size / 7);
    pen.beginPath();
    for (const [x1, y1, x2, y2] of sign) {
      pen.moveTo(x + x1 * size, y + y1 * size);
      pen.lineTo(x + x2 * size, y + y2 * size);
    }
    pen.stroke();
  };
}
