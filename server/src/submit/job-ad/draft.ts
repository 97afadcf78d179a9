import { existsIn } from "../../catalog/history";
import { findSubmitCommand } from "../../catalog/submit-commands";
import { ClassAd, type Entry } from "../../classad/ad";
import { type Expr, literal } from "../../classad/ast";
import { parseExpression } from "../../classad/parser";
import type { Host } from "../../classad/run";
import type { Scalar } from "../../classad/value";
import { asBoolean, asInteger } from "../../macro/numbers";
import { hasUnknown, showUnknown } from "../../macro/unknown";
import { UserError } from "../../text/errors";
import type { Queue } from "../model";
import { namesIn } from "./references";
import type { Submitter } from "./submitter";

/** A job ad under way, and the commands that it is made from. What condor_submit would refuse is thrown. */
export class Draft {
  private readonly entries = new Map<string, Entry>();
  /** From a command's main name to the other name that the file uses for it. */
  private readonly aliases = new Map<string, string>();

  constructor(
    readonly queue: Queue,
    readonly host: Host,
    readonly submitter: Submitter,
  ) {
    for (const name of this.names()) {
      const main = findSubmitCommand(name)?.name.toLowerCase();
      if (main !== undefined && main !== name.toLowerCase()) this.aliases.set(main, name);
    }
  }

  /** Of all that the file sets, as written. */
  names(): string[] {
    return [...this.queue.settings().map(({ name }) => name), ...this.queue.variables];
  }

  /** A command's value, which may hold placeholders. An empty one is as good as none. */
  text(command: string): string | undefined {
    const facts = findSubmitCommand(command);
    if (facts && !existsIn(facts, this.host.release)) return undefined;
    const alias = this.aliases.get(command.toLowerCase());
    const value = this.queue.value(command) ?? (alias === undefined ? undefined : this.queue.value(alias));
    return value?.text === "" ? undefined : value?.text;
  }

  /** For a value that decides what else goes into the ad. */
  known(command: string): string | undefined {
    const text = this.text(command);
    if (text !== undefined && hasUnknown(text)) throw notKnown(command, text);
    return text;
  }

  required(command: string, by: string): string {
    const text = this.text(command);
    if (text === undefined) throw new UserError(`${by} needs ${command}. Set it before the queue line.`);
    return text;
  }

  flag(command: string): boolean | undefined {
    return this.converted(command, "true or false", asBoolean);
  }

  integer(command: string): bigint | undefined {
    return this.converted(command, "a whole number", asInteger);
  }

  /** The choice, as it is spelt among `choices`. */
  choice<Choice extends string>(command: string, choices: readonly Choice[]): Choice | undefined {
    const find = (text: string) => choices.find((each) => each.toLowerCase() === text.toLowerCase());
    return this.converted(command, `one of ${choices.join(", ")}`, find);
  }

  get(attribute: string): Expr | undefined {
    return this.entries.get(attribute.toLowerCase())?.[1];
  }

  has(attribute: string): boolean {
    return this.entries.has(attribute.toLowerCase());
  }

  /** The attribute's value, if it is a literal. */
  literal(attribute: string): Scalar | undefined {
    const expr = this.get(attribute);
    return expr?.kind === "literal" ? expr.value : undefined;
  }

  string(attribute: string): string | undefined {
    const value = this.literal(attribute);
    return typeof value === "string" ? value : undefined;
  }

  /** Passes over those that have no value. */
  set(values: Readonly<Record<string, Scalar | undefined>>): void {
    for (const [attribute, value] of Object.entries(values)) {
      if (value !== undefined) this.put(attribute, literal(typeof value === "string" ? showUnknown(value) : value));
    }
  }

  /** `from` is the command to blame. */
  setExpression(attribute: string, text: string | undefined, from = attribute): void {
    if (text !== undefined) this.put(attribute, this.parse(text, from));
  }

  copyExpression(attribute: string, command: string): void {
    this.setExpression(attribute, this.text(command), command);
  }

  /** Something unknown can stand in a string, but anywhere else the ad would be a guess. */
  parse(text: string, from: string): Expr {
    const options = { release: this.host.release };
    const { expr, findings } = parseExpression(text, options);
    if (hasUnknown(text)) {
      if (findings.length > 0 || [...namesIn(expr)].some(hasUnknown)) throw notKnown(from, text);
      return parseExpression(showUnknown(text), options).expr;
    }
    if (findings[0]) throw new UserError(`The value of ${from} is no expression. ${findings[0].message}`);
    return expr;
  }

  finish(): ClassAd {
    return ClassAd.from(this.entries.values());
  }

  private put(attribute: string, expr: Expr): void {
    const key = attribute.toLowerCase();
    this.entries.set(key, [this.entries.get(key)?.[0] ?? attribute, expr]);
  }

  private converted<T>(
    command: string,
    expected: string,
    convert: (text: string, host: Host) => T | undefined,
  ): T | undefined {
    const text = this.known(command);
    if (text === undefined) return undefined;
    const value = convert(text, this.host);
    if (value === undefined) throw new UserError(`${command} must be ${expected}, and "${text}" is not.`);
    return value;
  }
}

function notKnown(command: string, text: string): UserError {
  const cure = "Set the macro in the file, or give it a default, as in $(NAME:default).";
  return new UserError(`${command} is ${showUnknown(text)}, and the file does not say what stands in <>. ${cure}`);
}

export function unquoted(text: string): string {
  return text.trim().replace(/^"(.*)"$/s, "$1");
}

/** The items of a list, trimmed. */
export function listOf(text: string | undefined, separator: string | RegExp = ","): string[] {
  return (text ?? "")
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);
}
