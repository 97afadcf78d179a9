import type { Disposable } from "vscode";
import type { Context } from "../context";

export function registerDashboard(context: Context): Disposable[] {
  void context;
  return [];
}
