import { type InputBoxOptions, window } from "vscode";

const SIZE = /^\s*(?:([1-9]\d*)\s*cores?[\s,]*)?(?:([1-9]\d*)\s*([MG])i?B?[\s,]*)?(?:([1-9]\d*)\s*GPUs?\s*)?$/i;

/** What was left out is 0. */
export interface Size {
  readonly cores: number;
  readonly memoryMiB: number;
  readonly gpus: number;
}

/** Undefined if the user backs out. `rule` is shown while the text is no size, or one that does not fit. */
export async function askSize(
  box: InputBoxOptions,
  rule: string,
  fits: (size: Size) => boolean = () => true,
): Promise<Size | undefined> {
  function validateInput(text: string): string | undefined {
    const size = parseSize(text);
    return size && fits(size) ? undefined : rule;
  }
  const typed = await window.showInputBox({ ...box, validateInput });
  return typed === undefined ? undefined : parseSize(typed);
}

function parseSize(text: string): Size | undefined {
  const match = SIZE.exec(text);
  if (!match) return undefined;
  const [, cores = 0, memory = 0, unit = "M", gpus = 0] = match;
  const memoryMiB = Number(memory) * (unit.toUpperCase() === "G" ? 1024 : 1);
  return { cores: Number(cores), memoryMiB, gpus: Number(gpus) };
}

export async function askCount(box: InputBoxOptions): Promise<number | undefined> {
  const typed = await window.showInputBox({
    ...box,
    value: "1",
    validateInput: (text) => (/^\s*[1-9]\d*\s*$/.test(text) ? undefined : "Give a whole number of 1 or more."),
  });
  return typed === undefined ? undefined : Number(typed);
}
