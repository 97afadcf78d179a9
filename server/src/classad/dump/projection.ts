import { childrenOf, type Expr } from "../ast";
import { isSpecialName } from "../lookup";

/** Beyond this, picking attributes out costs more than reading them all. */
const MOST_NAMES = 500;

/** The attributes worth parsing. It grows to take in whatever they refer to, so no evaluation can tell. */
export class Projection {
  private readonly keys: Set<string>;
  private readonly prefixes: readonly string[];
  private everything = false;

  constructor(names: readonly string[], prefixes: readonly string[] = []) {
    this.keys = new Set(names.map((name) => name.toLowerCase()));
    this.prefixes = prefixes.map((prefix) => prefix.toLowerCase());
  }

  /** Changes whenever the projection does. */
  get size(): number {
    return this.everything ? Infinity : this.keys.size;
  }

  /** The source of a regular expression for the wanted names that are plain words, to be used without case. */
  get pattern(): string {
    if (this.everything) return "\\w+";
    return [
      ...[...this.keys].filter((key) => /^\w+$/.test(key)),
      ...this.prefixes.map((prefix) => `${prefix}\\w*`),
    ].join("|");
  }

  has(name: string): boolean {
    const key = name.toLowerCase();
    return this.everything || this.keys.has(key) || this.prefixes.some((prefix) => key.startsWith(prefix));
  }

  include(expr: Expr): void {
    if (expr.kind === "reference" || expr.kind === "select") this.keys.add(expr.name.text.toLowerCase());
    if (mayReachAnything(expr) || this.keys.size > MOST_NAMES) this.everything = true;
    // In `TARGET.Memory`, the whole ad is only passed through.
    if (expr.kind === "select" && expr.from.kind === "reference") this.keys.add(expr.from.name.text.toLowerCase());
    else for (const child of childrenOf(expr)) this.include(child);
  }
}

/** `eval("...")` and `TARGET[name]` choose an attribute only as they run. */
function mayReachAnything(expr: Expr): boolean {
  if (expr.kind === "call") return expr.name.text.toLowerCase() === "eval";
  if (expr.kind !== "reference" && expr.kind !== "select") return false;
  return isSpecialName(expr.name.text) && expr.name.text.toLowerCase() !== "currenttime";
}
