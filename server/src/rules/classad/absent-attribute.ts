import { isAttributeName } from "../../catalog/attributes";
import { AD_NOUNS, findSeen, isPoolAdKind } from "../../catalog/pool-names";
import { replaceWith } from "../../text/finding";
import { nearMiss } from "../../text/spelling";
import { intendedAttribute } from "./misspelt-attribute";
import type { ExpressionRule } from "./rule";

const withCvmfs = { ads: 1, complete: true, attributes: [{ name: "HasCvmfs", ads: 1, values: [] }] };

export const absentAttribute: ExpressionRule = {
  code: "absent-attribute",
  severity: "information",
  title: "A site's attribute that no ad of the loaded pool has",
  explanation:
    "HTCondor does not make this attribute, these files do not, and no slot or job had it when the pool was " +
    "loaded, so it is undefined. That is fine if it is yet to come. The rule is silent until you load a pool in " +
    "the editor, so `poolkeeper check` never reports it. In the example, the pool's ads have only `HasCvmfs`.",
  example: {
    wrong: "HasLustre =?= true",
    right: "HasCvmfs =?= true",
    pool: { pool: "campus", machine: withCvmfs, job: withCvmfs },
  },
  *check(expression) {
    const { names, isMacro } = expression.context;
    const { pool } = names.vocabulary;
    if (!pool) return;
    for (const use of expression.uses()) {
      const { name, kinds } = use;
      if (!kinds.every(isPoolAdKind) || isAttributeName(name.text) || names.isOwn(name.text)) continue;
      const seen = kinds.map((kind) => pool[kind]);
      // An empty queue says nothing of what jobs have.
      if (seen.every(({ ads }) => ads === 0) || seen.some((ads) => !ads.complete || findSeen(ads, name.text))) continue;
      // Other rules have more to say of these.
      if ((use.side !== "target" && isMacro?.(name.text)) || intendedAttribute(use, expression) !== undefined) continue;

      const near = nearMiss(
        name.text,
        seen.flatMap(({ attributes }) => attributes.map((each) => each.name)),
      );
      const absence = `No ${kinds.map((kind) => AD_NOUNS[kind]).join(" or ")} in ${pool.pool} has ${name.text}.`;
      yield near === undefined
        ? { span: name, message: absence }
        : { span: name, message: `${absence} Did you mean ${near}?`, fix: replaceWith(near) };
    }
  },
};
