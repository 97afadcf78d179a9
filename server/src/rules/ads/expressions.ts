/** The rules for single expressions, applied to the values of an ad. */
import type { Vocabulary } from "../../catalog/vocabulary";
import { scopeOf, type WrittenAd } from "../../classad/document/model";
import type { WrittenValue } from "../../classad/document/value";
import { CLASSAD_RULES } from "../classad";
import { type Context, Expression } from "../classad/expression";
import { fallbackPrecedence } from "../classad/fallback-precedence";
import { AttributeNames } from "../classad/names";
import { removedAttribute } from "../classad/removed-attribute";
import type { ExpressionRule } from "../classad/rule";
import type { AdRule } from "./subject";

export interface WrittenExpression {
  readonly value: WrittenValue;
  readonly expression: Expression;
}

/** They advise on upgrades, and a dump records what some release did. */
const ABOUT_UPGRADES = [removedAttribute, fallbackPrecedence];
const EXPRESSIONS_KEPT = 20_000;

export const EXPRESSION_RULES = CLASSAD_RULES.filter((rule) => !ABOUT_UPGRADES.includes(rule)).map(forAds);

function forAds(rule: ExpressionRule): AdRule {
  const inSlot = (expression: string) => `MyType = "Machine"\nStart = ${expression}\n`;
  return {
    ...rule,
    example: { ...rule.example, wrong: inSlot(rule.example.wrong), right: inSlot(rule.example.right) },
    *check({ source, expressions }) {
      for (const { value, expression } of expressions) {
        for (const finding of rule.check(expression)) yield { ...value.place(finding), source };
      }
    },
  };
}

/** A pool's policy is in every slot's ad, and is judged where it first appears. */
export class NewExpressions {
  private readonly seen = new Set<string>();

  constructor(private readonly vocabulary: Vocabulary) {}

  in(ad: WrittenAd): WrittenExpression[] {
    const scope = scopeOf(ad);
    let context: Context | undefined;
    const found: WrittenExpression[] = [];
    for (const { name, value } of ad.attributes) {
      const { expr } = value;
      const text = expr.kind === "literal" || expr.kind === "missing" ? undefined : value.text;
      if (text === undefined || !this.isNew(`${scope?.my ?? ""} ${name.text} ${text}`)) continue;
      context ??= { scope, names: this.namesIn(ad, scope) };
      found.push({ value, expression: new Expression(text, expr, context) });
    }
    return found;
  }

  private isNew(key: string): boolean {
    if (this.seen.has(key)) return false;
    if (this.seen.size >= EXPRESSIONS_KEPT) this.seen.clear();
    this.seen.add(key);
    return true;
  }

  /** What the catalogue knows of this kind of ad stays the catalogue's, so that its types and values apply. */
  private namesIn({ attributes }: WrittenAd, scope: Context["scope"]): AttributeNames {
    const names = attributes.map(({ name }) => name.text);
    const own = names.filter((name) => !scope || !this.vocabulary.findAttribute(scope.my, name));
    return new AttributeNames(this.vocabulary, own);
  }
}
