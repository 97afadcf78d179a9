import { appendFile, mkdir } from "node:fs/promises";
import { userInfo } from "node:os";
import path from "node:path";
import { UserError } from "../../text/errors";
import { messageOf } from "../errors";
import { stateFolder } from "../user-folders";
import type { Outcome } from "./plan";

const VERSION = 1;

interface Deed {
  readonly pool: string;
  readonly collector?: string;
  readonly ssh?: string;
  readonly action: string;
  readonly commands: readonly string[];
}

export type LogEntry = Deed &
  (
    | { readonly event: "started"; readonly targets: readonly string[] }
    | { readonly event: "finished"; readonly outcomes: readonly Outcome[] }
  );

export type ActionLog = (entry: LogEntry) => Promise<void>;

export function actionLogFile(env: NodeJS.ProcessEnv): string {
  return path.join(stateFolder(env), "actions.jsonl");
}

/** One JSON object a line, only ever appended, so that the editor and the command can write at the same time. */
export function userActionLog(env: NodeJS.ProcessEnv): ActionLog {
  const file = actionLogFile(env);
  return async (entry) => {
    const line = JSON.stringify({ version: VERSION, time: new Date().toISOString(), user: userName(), ...entry });
    try {
      await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
      await appendFile(file, `${line}\n`, { mode: 0o600 });
    } catch (error) {
      const cure = "Make it writable, or point XDG_STATE_HOME elsewhere.";
      throw new UserError(`Cannot write the action log ${file}. ${cure}\n${messageOf(error)}`);
    }
  };
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // In a container the user may have no name.
    return `uid ${process.getuid?.() ?? "unknown"}`;
  }
}
