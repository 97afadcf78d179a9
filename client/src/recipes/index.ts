import type { Disposable } from "vscode";
import type { Context } from "../context";

export function registerRecipes(context: Context): Disposable[] {
  return [];
}
