import { appendFileSync, renameSync, statSync } from "node:fs";
import { messageOf } from "../../pools/errors";
import { type Sink, toText } from "../../provision/controller/journal";
import { UserError } from "../../text/errors";
import { complain, print } from "../output";

const MOST_BYTES = 10 << 20;

export interface LogOptions {
  readonly log?: string;
  readonly format: "text" | "json";
}

export function sinkFor({ log, format }: LogOptions): Sink {
  const write = log === undefined ? print : logFile(log);
  return (line) => write(format === "json" ? JSON.stringify(line) : toText(line));
}

/** Opens the file anew for each line, so that it may be moved at any time. A full one becomes `FILE.1`. */
export function logFile(file: string): (line: string) => void {
  const append = (text: string) => {
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MOST_BYTES) renameSync(file, `${file}.1`);
    appendFileSync(file, text, { mode: 0o600 });
  };
  const explain = (error: unknown) => `Cannot write the log ${file}. Check its folder and disk.\n${messageOf(error)}`;
  try {
    append("");
  } catch (error) {
    throw new UserError(explain(error));
  }
  return (line) => {
    try {
      append(`${line}\n`);
    } catch (error) {
      complain(`${explain(error)}\n${line}`);
    }
  };
}
