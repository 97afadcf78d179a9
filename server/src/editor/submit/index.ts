/** The editor's features for a submit file. */
import type { FoldingRange, SignatureHelp } from "vscode-languageserver";
import { foldingRanges as foldsIn } from "../folding";
import { signatureAfter } from "../signature-help";
import { cursorAt } from "./cursor";
import type { SubmitFile } from "./file";

export { complete } from "./completion";
export { definitionsAt } from "./definition";
export { hover } from "./hover";
export { jobAdText } from "./job-ad";
export { outline } from "./outline";

export function foldingRanges({ description }: SubmitFile): FoldingRange[] {
  return foldsIn(description);
}

export function signatureHelp(file: SubmitFile, offset: number): SignatureHelp | undefined {
  const cursor = cursorAt(file, offset);
  return cursor && signatureAfter(cursor);
}
