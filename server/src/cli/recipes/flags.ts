import { type Command, Option } from "commander";
import { type Answers, conditionOf, type Field, fieldsOf } from "../../recipes/fields";
import { idOf, isWithin } from "../../recipes/problem";
import type { Recipe } from "../../recipes/recipe";
import { asRecord, readEntry, readScalar, showValue, withValue } from "../../recipes/values";
import { UsageError } from "../../text/errors";
import { dashed } from "../../text/wording";

interface Flag {
  readonly name: string;
  readonly path: readonly string[];
  readonly field: Field;
  /** What was given for it, in order. A switch gives "yes" or "no". */
  readonly given: string[];
}

export interface Flags {
  /** Lays what the command line said over other answers. */
  over(answers: Answers): Answers;
  /** Whether a flag gave this answer, or part of it. */
  gave(id: string): boolean;
  /** An answer as the command line knows it. */
  nameOf(id: string): string;
}

const PLACEHOLDERS = { string: "text", number: "number", list: "value", map: "name=value", groups: "json" };

export function addFlags(command: Command, recipe: Recipe): Flags {
  const flags = flagsFor(fieldsOf(recipe), []);
  for (const flag of flags) declare(command, flag);
  const used = () => flags.filter(({ given }) => given.length > 0);
  return {
    over: (answers) => used().reduce((all, flag) => withValue(all, flag.path, valueOf(flag, all)), answers),
    gave: (id) => used().some(({ path }) => isWithin(idOf(path), id)),
    nameOf(id) {
      const flag = flags.findLast(({ path }) => isWithin(id, idOf(path)));
      if (!flag) return id;
      return id === idOf(flag.path) ? `--${flag.name}` : `--${flag.name} (${id})`;
    },
  };
}

/** A group's fields have a flag each, and one that may be left out has a switch too. */
function flagsFor(fields: readonly Field[], outer: readonly string[]): Flag[] {
  return fields.flatMap((field) => {
    const path = [...outer, field.key];
    const flag = { name: path.map(dashed).join("-"), path, field, given: [] };
    if (field.shape.kind !== "group") return [flag];
    return [...(field.needed || field.fallback !== undefined ? [] : [flag]), ...flagsFor(field.shape.fields, path)];
  });
}

function declare(command: Command, { name, field, given }: Flag): void {
  const { kind } = field.shape;
  if (kind === "boolean" || kind === "group") {
    command.option(`--${name}`, helpFor(field)).on(`option:${name}`, () => given.push("yes"));
    command.addOption(new Option(`--no-${name}`).hideHelp()).on(`option:no-${name}`, () => given.push("no"));
  } else {
    command.option(`--${name} <${PLACEHOLDERS[kind]}>`, helpFor(field));
    command.on(`option:${name}`, (text: string) => given.push(text));
  }
}

function helpFor(field: Field): string {
  const { shape, fallback, needed, description } = field;
  const isRepeated = shape.kind === "list" || shape.kind === "map" || shape.kind === "groups";
  const remarks = [
    needed && "needed",
    conditionOf(field) && `only if ${conditionOf(field)}`,
    shape.kind !== "boolean" && "choices" in shape && shape.choices?.join(" or "),
    isRepeated && "once for each entry",
    shape.kind === "groups" && `with ${shape.fields.map(({ key }) => key).join(", ")}`,
    !["", "{}", "[]"].includes(showValue(fallback)) && `default: ${showValue(fallback)}`,
  ].filter(Boolean);
  return remarks.length > 0 ? `${description} (${remarks.join("; ")})` : description;
}

function valueOf({ name, path, field: { shape }, given }: Flag, answers: Answers): unknown {
  const last = given.at(-1) ?? "";
  try {
    switch (shape.kind) {
      case "group":
        return last === "no" ? undefined : path.reduce((group, key) => asRecord(group[key]), answers);
      case "groups":
        return given.map((text): unknown => JSON.parse(text));
      case "list":
        return given.map((text) => readScalar(shape.item, text));
      case "map":
        return Object.fromEntries(given.map((text) => readEntry(shape.item, text)));
      default:
        return readScalar(shape, last);
    }
  } catch (error) {
    if (error instanceof SyntaxError) throw new UsageError(`--${name}: Give a JSON object. ${error.message}.`);
    throw error instanceof UsageError ? new UsageError(`--${name}: ${error.message}`) : error;
  }
}
