import type { Disposable } from "vscode";
import type { Context } from "../context";

export function registerPlanner(context: Context): Disposable[] {
  void context;
  return [];
}
