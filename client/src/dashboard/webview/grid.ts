/** Where the machines go on the map, in the canvas's own pixels. */
const TARGET_HEIGHT = 220;
const PITCH = { least: 7, most: 30 };

export interface Grid {
  readonly count: number;
  readonly columns: number;
  readonly rows: number;
  /** From one machine to the next. */
  readonly pitch: number;
  readonly size: number;
}

/** `scale` is the canvas's pixels to one of the page's. */
export function gridFor(count: number, width: number, scale: number): Grid {
  const fitting = Math.sqrt((width * TARGET_HEIGHT * scale) / Math.max(1, count));
  const pitch = Math.floor(Math.min(PITCH.most * scale, Math.max(PITCH.least * scale, fitting)));
  const columns = Math.max(1, Math.floor(width / pitch));
  const size = pitch - Math.max(1, Math.round(pitch / 8));
  return { count, columns, rows: Math.ceil(count / columns), pitch, size };
}

export function placeOf({ columns, pitch }: Grid, index: number): readonly [x: number, y: number] {
  return [(index % columns) * pitch, Math.floor(index / columns) * pitch];
}

export function indexAt({ count, columns, pitch }: Grid, x: number, y: number): number | undefined {
  const column = Math.floor(x / pitch);
  const index = Math.floor(y / pitch) * columns + column;
  return column >= 0 && column < columns && index >= 0 && index < count ? index : undefined;
}

/** Where a key leads. Nothing, if it is not one that moves. */
export function step({ count, columns }: Grid, from: number, key: string): number | undefined {
  const steps: Partial<Record<string, number>> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -columns,
    ArrowDown: columns,
    Home: -from,
    End: count - 1 - from,
  };
  const by = steps[key];
  if (by === undefined) return undefined;
  return from + by >= 0 && from + by < count ? from + by : from;
}
