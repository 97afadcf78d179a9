import { homedir } from "node:os";
import path from "node:path";

export function configFolder(env: NodeJS.ProcessEnv): string {
  return ownFolder([env.XDG_CONFIG_HOME, env.APPDATA], ".config");
}

export function stateFolder(env: NodeJS.ProcessEnv): string {
  return ownFolder([env.XDG_STATE_HOME, env.LOCALAPPDATA], ".local/state");
}

/** A relative path is ignored, as the XDG specification asks: it would depend on the current folder. */
function ownFolder(choices: readonly (string | undefined)[], underHome: string): string {
  const base = choices.find((choice) => choice !== undefined && path.isAbsolute(choice));
  return path.join(base ?? path.join(homedir(), underHome), "poolkeeper");
}
