import { execFile } from "node:child_process";
import type { Ask } from "./prompts";

/** Asks through the program that the user's own SSH_ASKPASS names, as ssh would. */
export function askThrough(program: string, env: NodeJS.ProcessEnv): Ask {
  return ({ prompt }, signal) =>
    new Promise((resolve) => {
      execFile(program, [prompt], { env, signal }, (error, answer) => {
        resolve(error ? undefined : answer.replace(/[\r\n].*/s, ""));
      });
    });
}
