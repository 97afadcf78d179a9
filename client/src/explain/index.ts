import type { Disposable } from "vscode";
import type { Context } from "../context";

export function registerExplain(context: Context): Disposable[] {
  void context;
  return [];
}
