/**
 * Options as a flat row of questions, each answered with one line of text, for the terminal and the editor alike.
 * A list has a question for each entry and one for the next, so the row changes as it is answered.
 */
import { UsageError } from "../text/errors";
import { type Answers, applies, type Field, type ScalarShape } from "./fields";
import { idOf } from "./problem";
import { asList, asRecord, type Path, readEntry, readScalar, showValue, valueOf } from "./values";

export interface Question {
  /** The path of its answer. The question for a list's next entry has the list's. */
  readonly id: string;
  readonly title: string;
  readonly description: string;
  /** The answer so far, or the default. */
  readonly text: string;
  readonly choices?: readonly string[];
  readonly example?: string;
  /** What an empty answer does, if it is allowed. */
  readonly ifEmpty?: string;
  readonly advanced: boolean;
  /** It stands for an entry of a list, which an answer can remove. */
  readonly isEntry: boolean;
  /** All the answers, once this one is given. Throws a UsageError if the text has the wrong form. */
  readonly answer: (text: string) => Answers;
}

/** Where a value is, and how to put another there. */
interface Slot {
  readonly path: Path;
  readonly title: string;
  readonly advanced: boolean;
  readonly earlier: Answers;
  readonly value: unknown;
  readonly set: (value: unknown) => Answers;
}

export function questionsFor(fields: readonly Field[], answers: Answers): Question[] {
  return ofGroup(fields, { path: [], title: "", advanced: false, earlier: {}, value: answers, set: asRecord });
}

function ofGroup(fields: readonly Field[], slot: Slot): Question[] {
  const group = asRecord(slot.value);
  const earlier = { ...slot.earlier };
  return fields.flatMap((field) => {
    if (!applies(field, earlier)) return [];
    earlier[field.key] = valueOf(field, group);
    return ofField(field, {
      path: [...slot.path, field.key],
      title: slot.title === "" ? field.title : `${slot.title} › ${field.title}`,
      advanced: slot.advanced || field.advanced,
      earlier,
      value: earlier[field.key],
      set: (value) => slot.set({ ...group, [field.key]: value }),
    });
  });
}

function ofField(field: Field, slot: Slot): Question[] {
  const { shape } = field;
  // An optional list with no entries is left out, since zod may want at least one in any that is there.
  const isOptional = !field.needed && field.fallback === undefined;
  const list: Slot = {
    ...slot,
    set: (value) => slot.set(isOptional && Object.keys(value as object).length === 0 ? undefined : value),
  };
  switch (shape.kind) {
    case "group":
      return isOptional ? ofOptionalGroup(field, shape.fields, slot) : ofGroup(shape.fields, slot);
    case "groups":
      // A list that must be answered offers its first entry.
      return entriesOf(list).flatMap((entry, index) =>
        ofOptionalGroup(field, shape.fields, entry, field.needed && index === 0),
      );
    case "list":
      return entriesOf(list).map((entry) => ({
        ...ofScalar(field, shape.item, entry),
        ...entryWording(entry, asList(field.example)[0]),
      }));
    case "map":
      return ofMap(field, shape.item, list);
    default:
      return [ofScalar(field, shape, slot)];
  }
}

function about({ description }: Field, { path, title, advanced }: Slot) {
  return { id: idOf(path), title, description, advanced, isEntry: typeof path.at(-1) === "number" };
}

function ofScalar(field: Field, shape: ScalarShape, slot: Slot): Question {
  const ifEmpty = field.fallback === undefined ? "none" : `the default, ${showValue(field.fallback)}`;
  return {
    ...about(field, slot),
    text: showValue(slot.value),
    choices: shape.choices,
    example: field.example === undefined ? undefined : showValue(field.example),
    ifEmpty: field.needed || (shape.choices && field.fallback !== undefined) ? undefined : ifEmpty,
    answer: (text) => slot.set(text === "" ? undefined : readScalar(shape, text)),
  };
}

/** Whether it is wanted, and then its own questions. */
function ofOptionalGroup(field: Field, fields: readonly Field[], slot: Slot, isOffered = false): Question[] {
  const isThere = slot.value !== undefined;
  const answer = (text: string) => {
    const wanted = readScalar({ kind: "boolean" }, text);
    if (typeof wanted !== "boolean") throw new UsageError("Answer yes or no.");
    return slot.set(wanted ? (slot.value ?? {}) : undefined);
  };
  const whether = { ...about(field, slot), text: showValue(isThere || isOffered), choices: ["yes", "no"], answer };
  return [whether, ...(isThere ? ofGroup(fields, slot) : [])];
}

function ofMap(field: Field, item: ScalarShape, slot: Slot): Question[] {
  type Entry = [name: string, value: unknown];
  const show = (entry: Entry | undefined) => entry && `${entry[0]}=${showValue(entry[1])}`;
  const entries = Object.entries(asRecord(slot.value));
  const set = (list: unknown) => slot.set(Object.fromEntries(list as Entry[]));

  return entriesOf({ ...slot, value: entries, set }).map((entry, index) => ({
    ...about(field, entry),
    id: idOf(entries[index] ? [...slot.path, entries[index][0]] : slot.path),
    ...entryWording(entry, show(Object.entries(asRecord(field.example))[0]) ?? "NAME=VALUE"),
    text: show(entries[index]) ?? "",
    answer(text) {
      if (text === "") return entry.set(undefined);
      const [name, value] = readEntry(item, text);
      const isTaken = entries.some(([other], at) => other === name && at !== index);
      if (isTaken) throw new UsageError(`${name} is already listed. Choose another name.`);
      return entry.set([name, value]);
    },
  }));
}

/** A slot for each entry of a list, and one for the next. Emptying a slot removes its entry. */
function entriesOf(slot: Slot): Slot[] {
  const list = asList(slot.value);
  return [...list, undefined].map((value, index) => ({
    ...slot,
    path: index < list.length ? [...slot.path, index] : slot.path,
    title: index < list.length ? `${slot.title} ${index + 1}` : `${slot.title}: add ${index > 0 ? "another" : "one"}`,
    value,
    set: (entry) => slot.set(list.toSpliced(index, 1, ...(entry === undefined ? [] : [entry]))),
  }));
}

function entryWording({ value }: Slot, example: unknown) {
  return {
    ifEmpty: value === undefined ? "no more" : "no such entry",
    example: example === undefined ? undefined : showValue(example),
  };
}
