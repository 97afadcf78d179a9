/** The tree's job transforms and routes, and the expressions in them. */
import type { Scope } from "../../../catalog/knob";
import { type Command, isBracketed, parseTransform, type Transform } from "../../../config/transform";
import { Expander } from "../../../macro/expander";
import { unknown } from "../../../macro/unknown";
import type { Assignment, Subject } from "../subject";
import { wholeValues, type Written } from "./written";

const NOW: Scope = { my: "job" };
/** What is set unevaluated may be meant for matchmaking. */
const LATER: Scope = { my: "job", target: "machine" };
const SCOPES: Partial<Record<Command["keyword"], Scope>> = {
  REQUIREMENTS: NOW,
  EVALSET: NOW,
  EVALMACRO: NOW,
  SET: LATER,
  DEFAULT: LATER,
};

/** Those in the statement form. */
export function transformsOf(subject: Subject): (Assignment & Transform)[] {
  return bodies(subject)
    .filter(({ definition }) => !isBracketed(definition.raw.text))
    .map((assignment) => ({ ...assignment, ...parseTransform(assignment.definition.raw) }));
}

export function transformExpressions(subject: Subject): Written[] {
  const expander = expanderFor(subject);
  const statements = subject.shared(transformsOf).flatMap(({ definition, commands, atMost }) =>
    commands.flatMap(({ keyword, rest }): Written | [] => {
      const scope = SCOPES[keyword];
      if (!scope) return [];
      // REQUIREMENTS is parsed as the transform is loaded, with no expansion.
      const text = keyword === "REQUIREMENTS" ? rest : expander.expand(rest);
      return { role: "transform", definition, text, scope, atMost };
    }),
  );
  const bracketed = bodies(subject)
    .filter(({ definition }) => isBracketed(definition.raw.text))
    .map(({ definition, atMost }): Written => {
      const whole = subject.configuration.valueOf(definition);
      // HTCondor reads no further than the ad's end. In it, either of MY and TARGET can be the job.
      const text = whole.slice(0, whole.text.lastIndexOf("]") + 1 || undefined);
      return { role: "transform", definition, text, syntax: "new", scope: { my: "job", target: "job" }, atMost };
    });
  return [...statements, ...bracketed];
}

function bodies(subject: Subject): Assignment[] {
  return subject.shared(wholeValues).filter(({ knob }) => knob?.type === "transform");
}

/** Temporary macros and `$(MY.X)` differ from job to job. A route shares its macros with the transforms around it. */
function expanderFor(subject: Subject): Expander {
  const { configuration } = subject;
  const temporary = new Set(
    subject
      .shared(transformsOf)
      .flatMap(({ macros, commands }) => [
        ...macros,
        ...commands.filter(({ keyword }) => keyword === "EVALMACRO").map(({ name }) => name),
      ])
      .map(({ text }) => text.toLowerCase()),
  );
  const lookup = (name: string) => {
    if (temporary.has(name.toLowerCase())) return unknown(name);
    const definition = configuration.latest(name);
    return definition?.status === "active" ? definition.raw : (configuration.value(name) ?? unknown(name));
  };
  return new Expander({ host: configuration.surroundings.host, lookup });
}
