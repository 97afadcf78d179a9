/** The statement form of job transforms and routes. Its macros are expanded only as each statement is run. */
import { type Finding, replaceWith } from "../text/finding";
import { span } from "../text/span";
import { nearMiss } from "../text/spelling";
import type { Traced } from "../text/traced";

/** What follows each keyword: a name or a pattern, and then the rest of the line. */
const COMMANDS = {
  SET: { name: "an attribute", rest: "an expression" },
  DEFAULT: { name: "an attribute", rest: "an expression" },
  EVALSET: { name: "an attribute", rest: "an expression" },
  EVALMACRO: { name: "a macro", rest: "an expression" },
  COPY: { name: "an attribute", rest: "a new name" },
  RENAME: { name: "an attribute", rest: "a new name" },
  DELETE: { name: "an attribute" },
  REQUIREMENTS: { rest: "an expression" },
  NAME: { rest: "a name" },
  UNIVERSE: { rest: "a universe" },
  TRANSFORM: {},
} satisfies Record<string, Operands>;

interface Operands {
  readonly name?: string;
  readonly rest?: string;
}

type Keyword = keyof typeof COMMANDS;

export const KEYWORDS = Object.keys(COMMANDS).filter(isKeyword);

export interface Command {
  readonly keyword: Keyword;
  /** The attribute, macro or `/pattern/` that it acts on. Empty if the keyword takes none. */
  readonly name: Traced;
  readonly rest: Traced;
}

export interface Transform {
  /** In every branch. */
  readonly commands: readonly Command[];
  /** The names in its `NAME = value` lines. */
  readonly macros: readonly Traced[];
  /** Spans count from the start of the body. */
  readonly findings: readonly Finding[];
}

const CONDITIONAL = /^(if|elif|else|endif)(?:\s|$)/i;
const MACRO = /^([^\s=:@]+)\s*(?:@=\s*(\S*)|[=:])/;
/** What we cannot see through: a directive, or a line that a macro supplies. */
const OPAQUE = /^(?:#|\$|(?:use|include|error|warning)\b[^:]*:)/i;
/** A comma or `=` may stand between a name and what follows it. */
const NAME = /^(\/(?:\\.|[^\\/])*\/\w*|\S*[^\s,=])(?:[,=](?=\s)|\s+[,=](?=\s))?\s*/;
const BEFORE_CLASSAD_TEXT = /^\s*(?:COPY|DEFAULT|DELETE|EVALMACRO\s+\S+|EVALSET|RENAME|REQUIREMENTS|SET)\s/i;

/** The older form is one ClassAd, with attributes such as `set_X`. */
export function isBracketed(body: string): boolean {
  return body.trimStart().startsWith("[");
}

/** Such as "an attribute and an expression". Empty if the keyword needs nothing. */
export function operandsOf(keyword: Keyword): string {
  const { name, rest }: Operands = COMMANDS[keyword];
  return [name, rest].filter(Boolean).join(" and ");
}

/** Where attributes and expressions begin in a line, if it has any. */
export function classAdTextStart(line: string): number | undefined {
  return BEFORE_CLASSAD_TEXT.exec(line)?.[0].length;
}

/** Never throws. */
export function parseTransform(body: Traced): Transform {
  return new Parser(body).parse();
}

class Parser {
  private readonly commands: Command[] = [];
  private readonly macros: Traced[] = [];
  private readonly findings: Finding[] = [];
  private readonly openIfs: number[] = [];

  constructor(private readonly body: Traced) {}

  parse(): Transform {
    let blockEnd: string | undefined;
    for (const { 0: line, index: start } of this.body.text.matchAll(/\S(?:.*\S)?/g)) {
      if (this.commands.at(-1)?.keyword === "TRANSFORM") break;
      if (blockEnd === undefined) blockEnd = this.statement(line, start);
      else if (line === blockEnd) blockEnd = undefined;
    }
    for (const start of this.openIfs) this.report(start, "if", "This if is never closed: add endif.");
    return { commands: this.commands, macros: this.macros, findings: this.findings };
  }

  /** Returns the line that ends the block, if this one opens a block. */
  private statement(line: string, start: number): string | undefined {
    const [, conditional] = CONDITIONAL.exec(line) ?? [];
    const [, macro, tag] = MACRO.exec(line) ?? [];
    if (conditional) this.conditional(conditional, start);
    else if (OPAQUE.test(line)) return undefined;
    else if (macro) this.macros.push(this.body.slice(start, start + macro.length));
    else this.command(line, start);
    return tag === undefined ? undefined : `@${tag}`;
  }

  private conditional(word: string, start: number): void {
    const keyword = word.toLowerCase();
    if (keyword === "if") this.openIfs.push(start);
    else if (this.openIfs.length === 0) this.report(start, word, `This ${keyword} has no if before it.`);
    else if (keyword === "endif") this.openIfs.pop();
  }

  private command(line: string, start: number): void {
    const [head = "", word = ""] = /^(\S+)\s*/.exec(line) ?? [];
    const keyword = word.toUpperCase();
    if (!isKeyword(keyword)) {
      this.reportUnknown(word, start);
      return;
    }
    const wanted: Operands = COMMANDS[keyword];
    const operands = this.body.slice(start + head.length, start + line.length);
    const [taken = "", named = ""] = (wanted.name && NAME.exec(operands.text)) ?? [];
    const [name, rest] = [operands.slice(0, named.length), operands.slice(taken.length)];
    if ((wanted.name && name.text === "") || (wanted.rest && rest.text === "")) {
      this.report(
        start,
        line,
        `${keyword} needs ${operandsOf(keyword)}${wanted.name && wanted.rest ? ", with a blank between" : ""}.`,
      );
    } else {
      this.commands.push({ keyword, name, rest });
    }
  }

  private reportUnknown(word: string, start: number): void {
    const intended = nearMiss(word, KEYWORDS);
    const cure = intended ? `Did you mean ${intended}?` : `The commands are ${KEYWORDS.join(", ")}.`;
    this.findings.push({
      span: span(start, start + word.length),
      message: `${word} is not a transform command. ${cure}`,
      fix: intended ? replaceWith(intended) : undefined,
    });
  }

  private report(start: number, text: string, message: string): void {
    this.findings.push({ span: span(start, start + text.length), message });
  }
}

function isKeyword(word: string): word is Keyword {
  return Object.hasOwn(COMMANDS, word);
}
