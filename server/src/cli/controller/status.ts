import type { Report } from "../../provision/controller/report";
import { type ControllerStatus, controllerStatus } from "../../provision/controller/status";
import type { Duty } from "../../provision/duty";
import { dutyName } from "../../provision/tags";
import { UserError } from "../../text/errors";
import { duration } from "../../text/wording";
import { complain, print, printJson } from "../output";
import { interruptible } from "../pools/interruptible";
import type { PoolOptions } from "../pools/pool-options";
import { terminalLogins } from "../pools/reach/prompt";
import { chooseDuties, settingsFileOf } from "./choose-duties";

export async function showStatus(name: string | undefined, options: PoolOptions): Promise<void> {
  const duties = chooseDuties(settingsFileOf(options), terminalLogins(process.env), name);
  const statuses = await interruptible((signal) => Promise.all(duties.map((duty) => statusOf(duty, signal))));
  if (options.format === "json") printJson(statuses);
  for (const status of statuses) {
    if (status.state === "unknown") {
      complain(`${status.duty}: ${status.message}`);
      process.exitCode = 1;
    } else if (options.format === "text") {
      print(describeStatus(status));
    }
  }
}

async function statusOf(duty: Duty, signal: AbortSignal) {
  try {
    return await controllerStatus(duty, signal);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { duty: dutyName(duty.tag), state: "unknown", message: error.message } as const;
  }
}

export function describeStatus({ duty, message, lastDecision }: ControllerStatus): string {
  return [`${duty}: ${message}`, ...(lastDecision ? describe(lastDecision) : [])].join("\n").replaceAll("\n", "\n  ");
}

function describe({ time, summary, finished, notes, moves }: Report): string[] {
  const age = duration(Math.max(0, Date.now() / 1000 - time));
  return [
    `The last round, ${age} ago${finished ? "" : ", was not finished"}: ${summary}`,
    ...notes.map(({ level, message }) => `${level}: ${message}`),
    ...moves.map(({ reason, result, message }) => `${result}: ${reason} ${message}`),
  ];
}
