import type { Disposable } from "vscode";
import type { Context } from "../context";

export function registerDrift(context: Context): Disposable[] {
  void context;
  return [];
}
