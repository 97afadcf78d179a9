/** What the controller says. */
import { redact } from "../../pools/snapshot/secrets";

const VERSION = 1;
/** What stays true is said again after so long, which also shows that the controller is alive. */
const REMINDER_MS = 60 * 60_000;

export interface Event {
  readonly level: "info" | "warning" | "error";
  readonly code: string;
  readonly message: string;
  /** Of a move: why it was made, and what came of it. */
  readonly reason?: string;
  /** Of a plan. */
  readonly consequences?: readonly string[];
  readonly commands?: readonly string[];
}

export interface Line extends Event {
  readonly version: number;
  readonly time: string;
  readonly duty?: string;
}

export type Sink = (line: Line) => void;

export function toText({ time, level, duty, reason, message, consequences = [], commands = [] }: Line): string {
  const head = [time, level.padEnd(7), duty && `${duty}:`, reason, message].filter(Boolean).join(" ");
  // Only the first line of an entry starts at the margin, whatever a job's name holds.
  return [head, ...consequences, ...commands.map((line) => `$ ${line}`)].join("\n").replaceAll("\n", "\n  ");
}

/** The lines about one duty, or about the controller itself. */
export class Journal {
  private before = new Map<string, number>();
  private current = new Map<string, number>();

  constructor(
    private readonly sink: Sink,
    private readonly duty?: string,
  ) {}

  /** For something that happened. */
  say(event: Event): void {
    const time = new Date().toISOString();
    const { level, code, message, reason, consequences, commands } = event;
    this.sink({
      ...{ version: VERSION, time, duty: this.duty, level, code, message: redact(message) },
      ...(reason !== undefined && { reason: redact(reason) }),
      ...(consequences && { consequences: consequences.map((line) => redact(line)) }),
      ...(commands && { commands: commands.map((line) => redact(line)) }),
    });
  }

  /** For how things stand. It is left out if it was so in the last round too. */
  state(event: Event): void {
    const key = JSON.stringify(event);
    const saidAt = this.current.get(key) ?? this.before.get(key) ?? -Infinity;
    const isDue = Date.now() - saidAt >= REMINDER_MS;
    this.current.set(key, isDue ? Date.now() : saidAt);
    if (isDue) this.say(event);
  }

  nextRound(): void {
    this.before = this.current;
    this.current = new Map();
  }
}
