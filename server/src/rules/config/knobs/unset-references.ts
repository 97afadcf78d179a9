/** The references to names that nothing in sight sets, each with the most likely reason. */
import { defaultOf, namesWithDefaults } from "../../../catalog/defaults";
import { DETECTED } from "../../../catalog/detected";
import { existsIn } from "../../../catalog/history";
import { withoutPrefix } from "../../../catalog/knobs";
import { perRelease } from "../../../catalog/lazy";
import { OLDEST } from "../../../catalog/release";
import { findReferences, type Reference } from "../../../macro/references";
import { SpellingIndex } from "../../../text/spelling";
import type { Assignment, Subject } from "../subject";
import { knobSpelling } from "./knob-spelling";
import { siteNames } from "./site-names";
import { commentIn } from "./stray-text";

type Cause = Readonly<{ kind: "attribute" | "removed" | "unknown" } | { kind: "slip"; meant: string }>;

interface UnsetReference extends Assignment {
  readonly reference: Reference;
  readonly cause: Cause;
}

const builtInMacros = perRelease(
  (release) => new SpellingIndex([...DETECTED.map(({ name }) => name), ...namesWithDefaults(release)]),
);

export function unsetReferences(subject: Subject): UnsetReference[] {
  const site = subject.shared(siteNames);
  const isUnset = ({ function: called, name, body }: Reference) =>
    called === "" &&
    name === body &&
    !/^(?:dollar|\d*)$/i.test(name) &&
    !site.sets(name) &&
    !site.tests(name) &&
    !subject.configuration.isSet(withoutPrefix(name));

  return subject.assignments.flatMap((assignment) => {
    if (hasOwnMacros(assignment) || assignment.definition.status === "skipped") return [];
    const code = assignment.definition.statement.value.text.slice(0, commentIn(assignment)?.start);
    return findReferences(code)
      .filter(isUnset)
      .flatMap((reference) => {
        const cause = causeOf(reference.name, assignment, subject);
        return cause ? { ...assignment, reference, cause } : [];
      });
  });
}

/** A transform, a route or a submit template is expanded later, with macros of its own. So may a site's block be. */
export function hasOwnMacros({ knob, definition: { name, statement } }: Assignment): boolean {
  return (
    knob?.type === "transform" ||
    /^SUBMIT_TEMPLATE_/i.test(name) ||
    (statement.operator === "@=" && knob?.type !== "expression")
  );
}

/** Nothing for a knob, which is often left unset. */
function causeOf(name: string, assignment: Assignment, subject: Subject): Cause | undefined {
  const { vocabulary } = subject;
  const knob = vocabulary.findKnob(withoutPrefix(name));
  const isRead = knob !== undefined && !knob.loose && existsIn(knob, vocabulary.release);
  if (!isRead && defaultOf(name, OLDEST)) return { kind: "removed" };
  if (meansAttribute(name, assignment, subject)) return { kind: "attribute" };
  if (knob && !knob.loose) return undefined;
  const meant = subject.shared(macroSpelling)(name);
  return meant === undefined ? { kind: "unknown" } : { kind: "slip", meant };
}

function meansAttribute(name: string, { knob }: Assignment, { vocabulary, configuration }: Subject): boolean {
  if (/^(?:my|target)\./i.test(name)) return true;
  const attribute = vocabulary.findAttribute("machine", name) ?? vocabulary.findAttribute("job", name);
  if (!attribute) return false;
  // $(CPUS) or $(MEMORY) is more likely a macro that another file sets, or a knob.
  if (name === name.toUpperCase())
    return configuration.complete && knob?.type === "expression" && !vocabulary.findKnob(name);
  return !knob || knob.type === "expression" || configuration.complete;
}

/** Remembers its answers, since a fragment may refer to the same unseen macro on every line. */
function macroSpelling(subject: Subject): (typed: string) => string | undefined {
  const { reading, release } = subject.configuration;
  const own = new SpellingIndex(reading.definitions.map(({ name }) => withoutPrefix(name)));
  const answers = new Map<string, string | undefined>();
  return (typed) => {
    if (!answers.has(typed)) {
      const meant = own.nearMiss(typed) ?? builtInMacros(release).nearMiss(typed);
      answers.set(typed, meant ?? subject.shared(knobSpelling)(typed));
    }
    return answers.get(typed);
  };
}
