import type { Disposable } from "vscode";
import type { Context } from "../context";

export function registerLenses(context: Context): Disposable[] {
  void context;
  return [];
}
