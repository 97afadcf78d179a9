import { nearMiss } from "../text/spelling";
import { type Answers, applies, conditionOf, type Field } from "./fields";
import { idOf, type Problem } from "./problem";
import { asList, isRecord, type Path, valueOf } from "./values";

export interface Settled {
  /** With the defaults written out, so that they give the same files after a default has changed. */
  readonly answers: Answers;
  readonly problems: readonly Problem[];
  /** Answers that were left out, since their questions do not apply. */
  readonly ignored: readonly Problem[];
}

/** Does what zod cannot: it knows which questions apply. */
export function settle(fields: readonly Field[], given: Answers): Settled {
  const problems: Problem[] = [];
  const ignored: Problem[] = [];

  function settleGroup(members: readonly Field[], group: unknown, path: Path, outer: Answers): unknown {
    if (!isRecord(group)) return group;
    const keys = members.map(({ key }) => key);
    for (const key of Object.keys(group).filter((each) => !keys.includes(each))) {
      const meant = nearMiss(key, keys);
      const cure = meant === undefined ? "Correct its spelling, or remove it." : `Did you mean ${meant}?`;
      problems.push({ id: idOf([...path, key]), message: `There is no such option. ${cure}` });
    }

    const settled: Record<string, unknown> = {};
    for (const field of members) {
      const [at, earlier] = [[...path, field.key], { ...outer, ...settled }];
      const value = valueOf(field, group);
      if (!applies(field, earlier)) {
        const message = `It applies only if ${conditionOf(field)}.`;
        if ((group[field.key] ?? field.fallback) !== field.fallback) ignored.push({ id: idOf(at), message });
      } else if (value !== undefined) {
        settled[field.key] = settleField(field, value, at, earlier);
      } else if (field.needed) {
        problems.push({ id: idOf(at), message: "This needs an answer.", missing: true });
      }
    }
    return settled;
  }

  function settleField({ shape }: Field, value: unknown, path: Path, earlier: Answers): unknown {
    if (shape.kind === "group") return settleGroup(shape.fields, value, path, earlier);
    if (shape.kind !== "groups" || !Array.isArray(value)) return value;
    return asList(value).map((item, index) => settleGroup(shape.fields, item, [...path, index], earlier));
  }

  return { answers: settleGroup(fields, given, [], {}) as Answers, problems, ignored };
}
