import type { Disposable } from "vscode";
import type { Context } from "../context";
import { registerAddPool } from "./add-pool";
import { registerDoctor } from "./doctor";
import { registerSettingsFile } from "./settings-file";
import { answerSshPrompts } from "./ssh-prompts";

export function registerReach(context: Context): Disposable[] {
  const { server } = context;
  return [...registerSettingsFile(server), registerDoctor(context), registerAddPool(server), answerSshPrompts(server)];
}
