import type { Disposable } from "vscode";
import type { Server } from "../server";
import { registerAddPool } from "./add-pool";
import { registerDoctor } from "./doctor";
import { registerSettingsFile } from "./settings-file";
import { answerSshPrompts } from "./ssh-prompts";

export function registerReach(server: Server): Disposable[] {
  return [
    ...registerSettingsFile(server),
    ...registerDoctor(server),
    registerAddPool(server),
    answerSshPrompts(server),
  ];
}
