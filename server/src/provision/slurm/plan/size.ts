import { count } from "../../../text/wording";
import type { Size } from "../model";

export const NOTHING: Size = { cores: 0, memoryMiB: 0, gpus: 0 };

export const fits = (size: Size, room: Size): boolean =>
  size.cores <= room.cores && size.memoryMiB <= room.memoryMiB && size.gpus <= room.gpus;

export function plus(a: Size, b: Size): Size {
  return { cores: a.cores + b.cores, memoryMiB: a.memoryMiB + b.memoryMiB, gpus: a.gpus + b.gpus };
}

export function minus(a: Size, b: Size): Size {
  return { cores: a.cores - b.cores, memoryMiB: a.memoryMiB - b.memoryMiB, gpus: a.gpus - b.gpus };
}

export const biggestFirst = (a: Size, b: Size): number =>
  b.cores - a.cores || b.gpus - a.gpus || b.memoryMiB - a.memoryMiB;

/** "4 cores, 8 GiB, 1 GPU". */
export function describeSize({ cores, memoryMiB, gpus }: Size): string {
  const memory = memoryMiB % 1024 === 0 ? `${memoryMiB / 1024} GiB` : `${memoryMiB} MiB`;
  return [count(cores, "core"), memory, ...(gpus > 0 ? [count(gpus, "GPU")] : [])].join(", ");
}
