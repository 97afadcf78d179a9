/** Carries out the statements of one file or template, in order. */
import { findTemplate, templatesOf } from "../catalog/templates";
import { judgeCondition } from "../macro/conditions";
import { MAX_LENGTH, TOO_LARGE } from "../macro/expander";
import { parseMacroFile } from "../macro/parser";
import { BAD_INCLUDE_OPTIONS, includeOptions, type Statement, type StatementOf } from "../macro/statements";
import { fillParameters, parseTemplateCalls, type TemplateCall } from "../macro/template-calls";
import { hasUnknown, showUnknown, unknown } from "../macro/unknown";
import type { Fix } from "../text/finding";
import { findInvisible } from "../text/lookalikes";
import type { Place, Source } from "../text/source";
import type { Span } from "../text/span";
import type { Traced } from "../text/traced";
import { missingTemplate } from "./missing-template";
import type { FaultKind, Reading, Status, Surroundings, TemplateUse } from "./model";
import { withEarlierValue } from "./self-reference";
import type { Table } from "./table";

export interface Shared {
  readonly surroundings: Surroundings;
  readonly table: Table;
  readonly reading: Reading;
  include(request: Include): void;
}

export interface Include {
  /** Expanded. */
  readonly path: string;
  readonly command: boolean;
  readonly optional: boolean;
  readonly place: Place;
  readonly status: Status;
}

const VALID_NAME = /^[\w./]+$/;
const MAX_TEMPLATE_DEPTH = 20;
/** A few bytes name a template, and each makes many definitions. */
const MAX_USES = 5000;

export class Runner {
  constructor(
    private readonly shared: Shared,
    private readonly source: Source,
    private readonly use?: TemplateUse,
    private readonly depth = 0,
  ) {}

  run(statements: readonly Statement[], status: Status): void {
    for (const statement of statements) {
      switch (statement.kind) {
        case "assignment":
          this.assign(statement, status);
          break;
        case "if":
          this.branch(statement, status);
          break;
        case "use":
          for (const call of parseTemplateCalls(statement.templates)) this.useTemplate(statement, call, status);
          break;
        case "include":
          this.include(statement, status);
          break;
        case "message":
          if (statement.level === "error") this.stop(statement, status);
          break;
        case "other":
          // HTCondor passes over a [Section] heading.
          if (/^\[\S*$/.test(statement.content.text)) break;
          if (this.blamesInvisible(statement.content, status)) break;
          this.fault("syntax", statement, "Expected NAME = value. Does the line before lack a \\ at its end?", status);
      }
    }
  }

  private assign(statement: StatementOf<"assignment">, status: Status): void {
    const { table, reading } = this.shared;
    const name = this.expand(statement.name, status);
    if (!VALID_NAME.test(name)) {
      if (this.blamesInvisible(statement.name, status)) return;
      const where = statement.name.text === "" ? statement : (statement.name.locate() ?? statement);
      this.fault("syntax", where, "A name is made of letters, digits, _ and dots, and stands before the =.", status);
      return;
    }
    let raw = withEarlierValue(name, statement.value, table);
    if (raw.text.length > MAX_LENGTH) {
      this.fault("too-large", statement, TOO_LARGE, status);
      raw = unknown(name);
    }
    const place = { source: this.source, start: statement.start, end: statement.end };
    const grows = raw !== statement.value;
    const definition = { name, statement, raw, status, previous: table.get(name), grows, place, use: this.use };
    reading.definitions.push(definition);
    if (status !== "skipped") table.set(definition);
  }

  /** Reports a character that cannot be seen, if the text has one. No other message would lead to it. */
  private blamesInvisible(text: Traced, status: Status): boolean {
    const found = findInvisible(text.text);
    const place = found && text.locate(found.span);
    if (found && place) this.fault("syntax", place, found.message, status, place.exact ? found.fix : undefined);
    return place !== undefined;
  }

  private branch({ branches }: StatementOf<"if">, outer: Status): void {
    // What the next branch's status would be, were its condition true.
    let remaining = outer;
    for (const { condition, body } of branches) {
      const holds = remaining === "skipped" ? false : condition ? this.judge(condition, remaining) : true;
      const status = holds === false ? "skipped" : holds === undefined ? "maybe" : remaining;
      if (status === "skipped" && outer !== "skipped" && !this.use) {
        for (const { start, end } of body) this.shared.reading.skipped.push({ source: this.source, start, end });
      }
      this.run(body, status);
      if (holds !== false) remaining = holds ? "skipped" : "maybe";
    }
  }

  private judge(condition: Traced, status: Status): boolean | undefined {
    const { table, surroundings } = this.shared;
    const { release } = surroundings.host;
    const { holds, fault } = judgeCondition(this.expand(condition, status), condition.text.includes("$"), {
      release,
      isDefined(name) {
        const text = table.lookup(name)?.text ?? "";
        return text === unknown(name).text ? undefined : text !== "";
      },
      hasTemplate: (category, name) =>
        name === undefined
          ? templatesOf(release).some((each) => each.category.toLowerCase() === category.toLowerCase())
          : findTemplate(category, name, release) !== undefined,
    });
    const where = condition.locate();
    if (fault !== undefined && (where ?? this.use))
      this.fault("condition", where ?? { start: 0, end: 0 }, fault, status);
    return holds;
  }

  private useTemplate(statement: StatementOf<"use">, { name, args }: TemplateCall, status: Status): void {
    const { surroundings, reading } = this.shared;
    const category = this.expand(statement.category, status);
    if (hasUnknown(category) || this.depth >= MAX_TEMPLATE_DEPTH) return;
    const template = findTemplate(category, name.text, surroundings.host.release);
    const place = this.use?.place ?? name.locate() ?? this.placeOf(statement);
    if (!template) {
      const { blame, message, fix } = missingTemplate(category, name.text, surroundings.host.release);
      this.fault(
        "template",
        blame === "name" ? place : (statement.category.locate() ?? statement),
        message,
        status,
        fix,
      );
      return;
    }
    if (!this.use) reading.uses.push({ template, place });
    if (status === "skipped") return;
    if (reading.uses.length > MAX_USES) {
      this.fault("too-large", statement, `Poolkeeper follows at most ${MAX_USES} uses of templates.`, status);
      return;
    }
    const text = `${fillParameters(template.text, args)}\n`;
    if (text.length > MAX_LENGTH) {
      this.fault("too-large", statement, TOO_LARGE, status);
      return;
    }
    const source = { path: `${template.category}:${template.name}`, text, builtIn: true, usedAt: place };
    new Runner(this.shared, source, { template, place }, this.depth + 1).run(parseMacroFile(source).statements, status);
  }

  private include(statement: StatementOf<"include">, status: Status): void {
    const options = includeOptions(statement);
    if (!options) {
      this.fault("syntax", statement.options.locate() ?? statement, BAD_INCLUDE_OPTIONS, status);
    } else if (status !== "skipped") {
      const path = this.expand(statement.target, status).trim();
      const place = statement.target.locate() ?? this.placeOf(statement);
      this.shared.include({ path, ...options, place, status });
    }
  }

  private stop(statement: StatementOf<"message">, status: Status): void {
    // Guards such as this are meant to be passed by.
    if (status !== "active") return;
    this.fault(
      "error-statement",
      statement,
      `HTCondor stops here: ${showUnknown(this.expand(statement.text, status))}`,
      status,
    );
  }

  /** With the values so far, which is how everything but a value is expanded. */
  private expand(text: Traced, status: Status): string {
    if (!text.text.includes("$")) return text.text;
    const expander = this.shared.table.interimExpander();
    const expanded = expander.expand(text).text;
    for (const { kind, reference, message } of expander.faults) {
      const place = reference.locate();
      if (place && status !== "skipped") this.shared.reading.faults.push({ kind, place, message, status });
    }
    return expanded;
  }

  private fault(kind: FaultKind, where: Span, message: string, status: Status, fix?: Fix): void {
    this.shared.reading.faults.push({
      kind,
      place: this.placeOf(where),
      message,
      status,
      ...(fix && !this.use && { fix }),
    });
  }

  private placeOf({ start, end }: Span): Place {
    return this.use?.place ?? { source: this.source, start, end };
  }
}
