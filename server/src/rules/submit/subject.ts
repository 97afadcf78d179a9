import { existsIn } from "../../catalog/history";
import { findSubmitCommand, type SubmitCommand } from "../../catalog/submit-commands";
import type { Vocabulary } from "../../catalog/vocabulary";
import type { SubmitDescription } from "../../submit/description";
import type { Setting } from "../../submit/model";
import { span } from "../../text/span";
import type { Traced } from "../../text/traced";
import { type FileFinding, type Rule, type Severity, traceBack } from "../rule";
import { SharedWork } from "../shared-work";
import { Job } from "./job";

export type SubmitRule = Rule<Subject>;
export type Details = Omit<FileFinding, "source" | "span">;

/** A generated file may have thousands, all alike, and each is judged as a whole. */
const MOST_QUEUES = 200;

/** A setting, with what the rules need to know of it. */
export interface Line {
  readonly setting: Setting;
  /** Absent for a macro, an attribute, and a command that this release does not read. */
  readonly command: SubmitCommand | undefined;
  /** With its macros expanded. */
  readonly value: Traced;
  /** `condor_submit` refuses a value only if a job gets it. */
  readonly atMost: Severity | undefined;
}

/** What the rules for a submit file look at. */
export class Subject extends SharedWork {
  /** Without those in a branch that is not taken. */
  readonly lines: readonly Line[];
  readonly jobs: readonly Job[];

  constructor(
    readonly description: SubmitDescription,
    readonly vocabulary: Vocabulary,
  ) {
    super();
    const settings = description.settings.filter(({ status }) => status !== "skipped");
    const queues = description.queues.slice(0, MOST_QUEUES).map((queue) => ({ queue, inEffect: queue.settings() }));
    const used = new Set(queues.flatMap(({ queue, inEffect }) => (queue.status === "active" ? inEffect : [])));
    const lines = new Map<Setting, Line>();
    for (const setting of settings) {
      let value: Traced | undefined;
      lines.set(setting, {
        setting,
        command: this.commandOf(setting),
        get value() {
          return (value ??= description.valueOf(setting));
        },
        atMost: setting.status === "active" && used.has(setting) ? undefined : "warning",
      });
    }
    this.lines = [...lines.values()];
    this.jobs = queues.map(
      ({ queue, inEffect }) =>
        new Job(
          queue,
          inEffect.flatMap((setting) => lines.get(setting) ?? []),
          description.release,
        ),
    );
  }

  private commandOf({ name, attribute }: Setting): SubmitCommand | undefined {
    const command = attribute === undefined ? findSubmitCommand(name) : undefined;
    return command && existsIn(command, this.description.release) ? command : undefined;
  }
}

export function aboutName({ setting, atMost }: Line, details: Details): FileFinding | undefined {
  return about(setting.statement.name, { ...details, atMost: details.atMost ?? atMost });
}

export function aboutValue(line: Line, details: Details): FileFinding | undefined {
  const finding = about(line.value, { ...details, atMost: details.atMost ?? line.atMost });
  return finding ?? aboutName(line, { ...details, fix: undefined });
}

function about(text: Traced, details: Details): FileFinding | undefined {
  return traceBack(text, { ...details, span: span(0, text.text.length) });
}
