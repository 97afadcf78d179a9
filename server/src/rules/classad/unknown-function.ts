import { findFunction, FUNCTIONS } from "../../catalog/functions";
import { formatRelease } from "../../catalog/release";
import type { Name } from "../../classad/ast";
import { hasUnknown } from "../../macro/unknown";
import { type Finding, replaceWith } from "../../text/finding";
import { nearMiss } from "../../text/spelling";
import type { ExpressionRule } from "./rule";

const NAMES = FUNCTIONS.map(({ name }) => name);

/** What people expect from other languages, and what ClassAds have for it. */
const HABITS: readonly (readonly [RegExp, string])[] = [
  [/^(?:is)?defined$/i, "Write X =!= undefined."],
  [/^(?:strlen|len|length)$/i, "Use size()."],
  [/^not$/i, "Write ! instead."],
  [/^(?:regex|match|matches)$/i, "Use regexp()."],
  [/^now$/i, "Use time()."],
];

export const unknownFunction: ExpressionRule = {
  code: "unknown-function",
  severity: "warning",
  title: "A function that HTCondor does not have",
  explanation:
    "A call of an unknown function parses, and gives error whenever it is evaluated. So does a call of one that " +
    "came in a later release.",
  example: { wrong: 'regexpp("^ann", TARGET.Owner)', right: 'regexp("^ann", TARGET.Owner)' },
  byRelease: true,
  *check({ nodes, context }) {
    const { release } = context.names.vocabulary;
    for (const node of nodes) {
      if (node.kind !== "call" || hasUnknown(node.name.text)) continue;
      const facts = findFunction(node.name.text);
      if (!facts && !context.hasPlugins) yield notAFunction(node.name);
      if (!facts || facts.since <= release) continue;
      const [since, judged] = [formatRelease(facts.since), formatRelease(release)];
      yield { span: node.name, message: `${facts.name}() came in HTCondor ${since}. In ${judged} it gives error.` };
    }
  },
};

function notAFunction(name: Name): Finding {
  const cause = `There is no function ${name.text}(), so this gives error.`;
  const habit = HABITS.find(([names]) => names.test(name.text))?.[1];
  const intended = nearMiss(name.text, NAMES);
  if (intended === undefined) return { span: name, message: habit ? `${cause} ${habit}` : cause };
  return { span: name, message: `${cause} Did you mean ${intended}()?`, fix: replaceWith(intended) };
}
