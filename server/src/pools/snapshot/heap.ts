import { setFlagsFromString } from "node:v8";

const LARGE_BYTES = 64 << 20;

/**
 * Where memory is plenty, V8 lets garbage grow to three times what is alive before it collects.
 * Each pass over a large file leaves hundreds of megabytes, so from then on the process collects sooner.
 */
export function fitHeapTo(fileBytes: number): void {
  if (fileBytes > LARGE_BYTES) setFlagsFromString("--heap-growing-percent=20");
}
