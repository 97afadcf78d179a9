import path from "node:path";
import { type Hover, MarkupKind } from "vscode-languageserver";
import { findSubmitCommand, SUBMIT_MACROS } from "../../catalog/submit-commands";
import { hasUnknown } from "../../macro/unknown";
import type { Queue, Setting } from "../../submit/model";
import { keyOf } from "../../submit/table";
import type { Place } from "../../text/source";
import { type Span, touches } from "../../text/span";
import { count } from "../../text/wording";
import { scan } from "../expression-words";
import { showAssignment } from "../history";
import { describeWord } from "../hover";
import { describe, describeAttribute, describeScope, withPoolFacts } from "../hover/facts";
import { codeBlock, link, paragraphs } from "../markdown";
import { linkTo, rangeOf } from "../places";
import { type Binding, bindingsOf, queuesWith, referenceAt, settingAt } from "./bindings";
import { expressionSyntaxOf, type SubmitFile } from "./file";

interface Subject {
  readonly span: Span;
  readonly text: string | undefined;
}

const LONGEST_VALUE = 2000;
const SLOT_REFERENCE = /(?<=\$\$\()\w+/g;

export function hover(file: SubmitFile, offset: number): Hover | undefined {
  const subject = onReference(file, offset) ?? onSetting(file, offset) ?? onQueue(file, offset);
  if (!subject?.text) return undefined;
  const range = rangeOf(file.description.source, subject.span);
  return { contents: { kind: MarkupKind.Markdown, value: subject.text }, range };
}

function onReference(file: SubmitFile, offset: number): Subject | undefined {
  const span = referenceAt(file.description, offset);
  if (span?.kind === "macro-function") return { span, text: describeWord(span, file) };
  if (span?.kind !== "macro") return undefined;

  const name = span.written;
  const [binding] = bindingsOf(file.description, name, offset);
  if (!binding) return { span, text: describeUnset(name) };
  const { setting, queue } = binding;
  const heading = setting ? describeName(setting, file) : describe(name, ["queue variable"], {});
  const origin = `Set at ${cite(setting ? setting.place : queue.place)}.`;
  return { span, text: paragraphs(heading, "---", describeValue(name, binding, file), origin) };
}

function onSetting(file: SubmitFile, offset: number): Subject | undefined {
  const setting = settingAt(file.description, offset);
  if (!setting) return undefined;
  const { name, value } = setting.statement;
  const span = name.locate();
  if (span && touches(span, offset)) {
    const [queue] = queuesWith(file.description, setting);
    const outcome =
      setting.status === "skipped"
        ? "This line is skipped: its condition is false."
        : describeValue(setting.name, { setting, queue }, file);
    return { span, text: paragraphs(describeName(setting, file), "---", outcome) };
  }
  const syntax = expressionSyntaxOf(setting.name);
  const fromSlot = [...value.text.matchAll(SLOT_REFERENCE)].flatMap(({ 0: word, index }) =>
    scan(value.slice(index, index + word.length), { scope: { my: "machine" } }),
  );
  const word = [...fromSlot, ...(syntax ? scan(value, syntax) : [])].find((each) => touches(each, offset));
  return word && { span: word, text: describeWord(word, file) };
}

function onQueue({ description: { source, queues } }: SubmitFile, offset: number): Subject | undefined {
  const queue = queues.find(({ place }) => place.source === source && touches(place, offset));
  if (!queue) return undefined;
  const variables = queue.count === 0 ? [] : queue.variables;
  const values = variables.map((name) => [name, queue.value(name)?.text ?? ""] as const);
  const known = values.filter(([, value]) => !hasUnknown(value));
  const text = paragraphs(
    describe("queue", [], { summary: describeCount(queue) }),
    known.length > 0 && paragraphs("The first has:", codeBlock(known.map((each) => show(...each)).join("\n"))),
  );
  return { span: queue.place, text };
}

function describeCount({ count: jobs, status }: Queue): string {
  if (jobs === undefined) return "How many jobs this submits cannot be known from this file.";
  return `Submits ${count(jobs, "job")}${status === "maybe" ? ", if its condition holds" : ""}.`;
}

function describeName({ name, attribute }: Setting, { vocabulary }: SubmitFile): string | undefined {
  if (attribute !== undefined) {
    const known = vocabulary.findAttribute("job", attribute);
    const facts = known ? describeAttribute(known) : describe(attribute, ["custom job attribute"], {});
    return withPoolFacts(facts, { ads: ["job"], name: attribute }, vocabulary);
  }
  const command = findSubmitCommand(name);
  if (!command) return describe(name, ["macro"], {});
  const { choices, examples, scope, universes } = command;
  return describe(command.name, [command.type, command.unit], command, [
    command.attribute && `Sets the job's ${command.attribute}.`,
    scope && describeScope(scope),
    choices && `Choose from ${(examples ?? choices).join(", ")}.`,
    universes && `Only for the ${universes.join(" or ")} universe.`,
    command.instead,
  ]);
}

function describeUnset(name: string): string {
  const builtIn = SUBMIT_MACROS.find((each) => keyOf(each.name) === keyOf(name));
  if (builtIn) return describe(builtIn.name, ["built-in macro"], builtIn);
  const summary = "It is not set at this point. DAGMan or condor_submit's command line may set it.";
  return describe(name, ["macro"], { summary });
}

function describeValue(name: string, { setting, queue }: Binding, { description }: SubmitFile): string {
  // Under an unknown condition the queue has only a placeholder, which says less than the line does.
  const atQueue = setting?.status === "maybe" ? undefined : queue?.value(name);
  const value = (atQueue ?? (setting && description.valueOf(setting)))?.text ?? "";
  const severalJobs = description.queues.length > 1 || queue?.count !== 1;
  return paragraphs(
    codeBlock(show(name, value)),
    queue && severalJobs && value !== setting?.raw.text && "For the first job that uses it.",
    setting?.status === "maybe" && "Only if its condition holds.",
    hasUnknown(value) && "*What is in angle brackets is known only at submission.*",
  );
}

function show(name: string, value: string): string {
  return showAssignment(name, value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)} …` : value);
}

function cite(place: Place): string {
  const line = rangeOf(place.source, place).start.line + 1;
  return link(`${path.basename(place.source.path)}:${line}`, linkTo(place));
}
