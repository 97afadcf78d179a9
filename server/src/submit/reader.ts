/** Carries out the statements of a submit file, and of the files that it includes, in order. */
import path from "node:path";
import { judgeCondition } from "../macro/conditions";
import { type Expander, MAX_LENGTH, TOO_LARGE } from "../macro/expander";
import { asInteger } from "../macro/numbers";
import { type Dialect, parseMacroFile } from "../macro/parser";
import { BAD_INCLUDE_OPTIONS, includeOptions, type Statement, type StatementOf } from "../macro/statements";
import { hasUnknown, showUnknown, unknown } from "../macro/unknown";
import type { Place, Source } from "../text/source";
import type { Span } from "../text/span";
import type { Traced } from "../text/traced";
import { withEarlierValue } from "./expansion";
import { itemsOf } from "./items";
import { Macros } from "./macros";
import type { Fault, FaultKind, Setting, Status, Surroundings } from "./model";
import { QueuedJobs } from "./queue";
import { queueFault } from "./queue-faults";
import { parseQueueLine, queueArguments } from "./queue-line";
import { badName, strayLine } from "./stray-lines";

const SUBMIT: Dialect = {
  opensList(line) {
    const args = queueArguments(line);
    return args !== undefined && parseQueueLine(args).list === "open";
  },
};
const MAX_INCLUDE_DEPTH = 20;
/** Files that each include the next twice would otherwise take for ever. */
const MOST_INCLUDES = 1000;

export class Reader {
  readonly settings: Setting[] = [];
  readonly queues: QueuedJobs[] = [];
  readonly faults: Fault[] = [];
  readonly macros: Macros;
  partial = false;
  private readonly folder: string;
  private readonly including: Source[] = [];
  private includes = 0;
  private nextProcess: number | undefined = 0;

  constructor(
    private readonly root: Source,
    private readonly surroundings: Surroundings,
  ) {
    this.macros = new Macros(surroundings);
    // condor_submit looks in the folder that it is run in, which is nearly always the file's own.
    this.folder = path.dirname(root.path);
  }

  read(source: Source, status: Status): readonly Statement[] {
    const { statements, findings } = parseMacroFile(source, SUBMIT);
    for (const { span, message } of findings) this.fault("syntax", { source, ...span }, message, status);
    this.run(statements, status);
    return statements;
  }

  private run(statements: readonly Statement[], status: Status): void {
    for (const statement of statements) {
      if (statement.kind === "assignment") this.assign(statement, status);
      else if (statement.kind === "if") this.branch(statement, status);
      else if (status === "skipped") continue;
      else if (statement.kind === "other") this.command(statement, status);
      else if (statement.kind === "include") this.include(statement, status);
      else if (statement.kind === "use") this.use(statement, status);
      else if (statement.level === "error") this.stop(statement, status);
    }
  }

  private assign(statement: StatementOf<"assignment">, status: Status): void {
    const { table } = this.macros;
    const place = this.placeOf(statement);
    const name = this.expand(statement.name, status).text;
    const refusal = badName(name, statement);
    if (refusal) {
      if (status !== "skipped") this.faults.push({ place, ...refusal });
      return;
    }
    this.partial ||= hasUnknown(name) && status !== "skipped";
    const [, attribute] = /^(?:[+-]|my\.)(.*)/is.exec(name) ?? [];
    let raw = name.startsWith("-") ? statement.value.slice(0, 0) : statement.value;
    // After a +, even a reference to the attribute itself waits.
    if (!name.startsWith("+")) raw = withEarlierValue(name, raw, this.macros.lookup(), this.macros.expander());
    if (raw.text.length > MAX_LENGTH) {
      this.fault("too-large", place, TOO_LARGE, status);
      raw = unknown(name);
    }
    const setting = { name, attribute, statement, place, raw, status, previous: table.get(name) };
    this.settings.push(setting);
    if (status !== "skipped") table.set(setting);
  }

  private branch({ branches, start, end }: StatementOf<"if">, outer: Status): void {
    // What the next branch's status would be, were its condition true.
    let remaining = outer;
    for (const { condition, body } of branches) {
      const holds = remaining !== "skipped" && (!condition || this.judge(condition, { start, end }, remaining));
      this.run(body, holds === false ? "skipped" : holds === undefined ? "maybe" : remaining);
      if (holds !== false) remaining = holds ? "skipped" : "maybe";
    }
  }

  private judge(condition: Traced, within: Span, status: Status): boolean | undefined {
    const { text } = this.expand(condition, status, this.macros.conditionExpander());
    // Which templates there are is up to the site.
    if (/^!?\s*defined\s+use\s/i.test(text)) return undefined;
    const { holds, fault } = judgeCondition(text, condition.text.includes("$"), {
      release: this.surroundings.host.release,
      isDefined: (name) => this.macros.isDefined(name),
      hasTemplate: () => false,
    });
    if (fault !== undefined) this.fault("condition", this.placeOf(within, condition), fault, status);
    return holds;
  }

  private command(statement: StatementOf<"other">, status: Status): void {
    const args = queueArguments(statement.content);
    if (args) this.queue(statement, args, status);
    else this.faults.push({ kind: "syntax", place: this.placeOf(statement), ...strayLine(statement.content) });
  }

  private queue(statement: StatementOf<"other">, args: Traced, status: Status): void {
    const { host, files } = this.surroundings;
    const place = this.placeOf(statement);
    const line = parseQueueLine(this.expand(args, status));
    const count =
      line.count.text === "" ? 1n : hasUnknown(line.count.text) ? undefined : asInteger(line.count.text, host);
    const jobsPerItem = count === undefined ? undefined : Number(count);
    const fault =
      this.including.length > 0
        ? { message: "An included file cannot hold a queue line. Move it to the submit file." }
        : queueFault(line, jobsPerItem, this.folder, status === "active" ? files : undefined);
    if (fault) this.fault("queue", this.placeOf(statement, fault.blame), fault.message, status);

    const { form, variables } = line;
    const items = fault ? undefined : itemsOf(line, statement.items ?? [], this.folder, files);
    const { partial, nextProcess: firstProcess } = this;
    const queue = new QueuedJobs(
      { place, status, form, variables, partial, jobsPerItem, items, firstProcess },
      this.macros,
    );
    this.queues.push(queue);
    this.nextProcess =
      firstProcess === undefined || queue.count === undefined || status === "maybe"
        ? undefined
        : firstProcess + queue.count;
  }

  private include(statement: StatementOf<"include">, status: Status): void {
    const options = includeOptions(statement);
    if (!options) {
      this.fault("syntax", this.placeOf(statement, statement.options), BAD_INCLUDE_OPTIONS, status);
      return;
    }
    const place = this.placeOf(statement, statement.target);
    const name = this.expand(statement.target, status).text.trim();
    const readable = !options.command && !name.endsWith("|") && !hasUnknown(name) && ++this.includes <= MOST_INCLUDES;
    const file = readable ? this.surroundings.files?.read(path.resolve(this.folder, name)) : undefined;
    if (typeof file !== "object") {
      this.partial = true;
      if (file === "missing" && !options.optional && status === "active")
        this.fault("include", place, `There is no file ${name}. If it may be absent, write include ifexist.`, status);
    } else if (this.including.length + 1 >= MAX_INCLUDE_DEPTH) {
      this.includes = MOST_INCLUDES;
      if (status === "active")
        this.fault(
          "include",
          place,
          `Includes nest ${MAX_INCLUDE_DEPTH} deep here. Does ${name} include itself?`,
          status,
        );
    } else {
      this.including.push(file);
      this.read(file, status);
      this.including.pop();
    }
  }

  private use(statement: StatementOf<"use">, status: Status): void {
    // Only the access point's configuration knows what is in one.
    this.partial = true;
    const category = this.expand(statement.category, status).text;
    if (category.toLowerCase() === "template" || hasUnknown(category)) return;
    const message = "A submit file can only use template : NAME. The other categories belong in configuration.";
    this.fault("template", this.placeOf(statement, statement.category), message, status);
  }

  private stop(statement: StatementOf<"message">, status: Status): void {
    // Guards such as this are meant to be passed by.
    if (status !== "active") return;
    const message = `condor_submit stops here: ${showUnknown(this.expand(statement.text, status).text)}`;
    this.fault("error-statement", this.placeOf(statement), message, status);
  }

  /** With the values so far, which is how everything but a value is expanded. */
  private expand(text: Traced, status: Status, expander: Expander = this.macros.expander()): Traced {
    const expanded = expander.expand(text);
    for (const { kind, reference, message } of expander.faults) {
      const place = reference.locate();
      if (place) this.fault(kind, place, message, status);
    }
    return expanded;
  }

  private fault(kind: FaultKind, place: Place, message: string, status: Status): void {
    if (status !== "skipped") this.faults.push({ kind, place, message });
  }

  /** The part's place if it has one, or else the statement's. */
  private placeOf({ start, end }: Span, part?: Traced): Place {
    return (part?.text ? part.locate() : undefined) ?? { source: this.including.at(-1) ?? this.root, start, end };
  }
}
