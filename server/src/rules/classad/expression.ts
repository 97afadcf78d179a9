import type { AdKind, Attribute } from "../../catalog/attributes";
import type { Knob, Scope } from "../../catalog/knob";
import { childrenOf, type Expr, type ExprOf, type Name, qualifierOf, withoutParentheses } from "../../classad/ast";
import { hasUnknown } from "../../macro/unknown";
import type { AttributeNames } from "./names";

/** What an expression is judged by. */
export interface Context {
  readonly names: AttributeNames;
  /** Absent where the ads are not known. */
  readonly scope?: Scope;
  readonly result?: Knob["result"];
  /** Whether a name that is no attribute is one of the file's macros. */
  readonly isMacro?: (name: string) => boolean;
  /** The daemons load libraries that add functions of any name. */
  readonly hasPlugins?: boolean;
}

/** `Memory`, `MY.Memory` or `TARGET.Memory`. */
export interface AttributeUse {
  readonly node: Expr;
  readonly name: Name;
  readonly side: keyof Scope | undefined;
  /** The ads in which it is looked for, in order. */
  readonly kinds: readonly AdKind[];
  /** Absent too if the files set it themselves, since the catalogue's facts may then not hold. */
  readonly attribute: Attribute | undefined;
}

/** One side of a comparison, and the other, without their parentheses. */
export interface Comparison {
  readonly node: ExprOf<"binary">;
  readonly one: Expr;
  readonly other: Expr;
}

const AD_NAMES = /^(?:my|target|self|parent|root|toplevel)$/i;
/** Their first argument is evaluated in ads that we know nothing of. */
const IN_OTHER_ADS = /^(?:countMatches|evalInEachContext)$/i;
const EQUALITIES = new Set(["==", "!=", "=?=", "=!="]);

/** An expression that parses, with what the rules need to know of its parts. */
export class Expression {
  /** Each before its own parts. */
  readonly nodes: Expr[] = [];
  private readonly usesByNode = new Map<Expr, AttributeUse>();

  constructor(
    readonly text: string,
    readonly root: Expr,
    readonly context: Context,
  ) {
    this.visit(root, true);
  }

  uses(): Iterable<AttributeUse> {
    return this.usesByNode.values();
  }

  useAt(node: Expr): AttributeUse | undefined {
    return this.usesByNode.get(node);
  }

  /** Each test for equality twice, once from either side. */
  *equalities(): Iterable<Comparison> {
    for (const node of this.nodes) {
      if (node.kind !== "binary" || !EQUALITIES.has(node.operator)) continue;
      const [left, right] = [withoutParentheses(node.left), withoutParentheses(node.right)];
      yield { node, one: left, other: right };
      yield { node, one: right, other: left };
    }
  }

  textOf({ start, end }: Expr): string {
    return this.text.slice(start, end);
  }

  private visit(node: Expr, inScope: boolean): void {
    this.nodes.push(node);
    if (inScope) this.noteUse(node);
    const elsewhere = node.kind === "call" && IN_OTHER_ADS.test(node.name.text) ? node.args[0] : undefined;
    for (const child of childrenOf(node)) this.visit(child, inScope && node.kind !== "record" && child !== elsewhere);
  }

  private noteUse(node: Expr): void {
    if (node.kind !== "reference" && node.kind !== "select") return;
    const { name } = node;
    const side = qualifierOf(node);
    if (side !== "my" && side !== "target" && node.kind === "select") return;
    if (AD_NAMES.test(name.text) || hasUnknown(name.text)) return;

    const { names, scope } = this.context;
    const qualified = side === "my" || side === "target" ? side : undefined;
    const kinds = (qualified ? [scope?.[qualified]] : [scope?.my, scope?.target]).filter((kind) => kind !== undefined);
    const attribute = names.isOwn(name.text)
      ? undefined
      : kinds.map((kind) => names.vocabulary.findAttribute(kind, name.text)).find(Boolean);
    this.usesByNode.set(node, { node, name, side: qualified, kinds, attribute });
  }
}
