import { childrenOf, type Expr } from "../ast";
import { isSpecialName } from "../lookup";

/** Beyond this, picking attributes out costs more than reading them all. */
const MOST_NAMES = 500;

/** The attributes worth parsing. It grows to take in whatever they refer to, so no evaluation can tell. */
export class Projection {
  private readonly keys = new Set<string>();
  private readonly prefixes: string[] = [];
  private everything = false;

  /** A name that ends in `*` stands for all that begin so. `implied` has what else is needed with a lower-case name. */
  constructor(
    names: readonly string[],
    private readonly implied: ReadonlyMap<string, readonly string[]> = new Map(),
  ) {
    for (const name of names) this.add(name);
  }

  /** Changes whenever the projection does. */
  get size(): number {
    return this.everything ? Infinity : this.keys.size;
  }

  /** In lower case. An iteration also meets those that are added while it goes on. */
  get names(): ReadonlySet<string> {
    return this.keys;
  }

  has(name: string): boolean {
    const key = name.toLowerCase();
    return this.everything || this.keys.has(key) || this.prefixes.some((prefix) => key.startsWith(prefix));
  }

  include(expr: Expr): void {
    if (expr.kind === "literal") return;
    if (expr.kind === "reference" || expr.kind === "select") this.add(expr.name.text);
    if (mayReachAnything(expr) || this.keys.size > MOST_NAMES) this.everything = true;
    // In `TARGET.Memory`, the whole ad is only passed through.
    if (expr.kind === "select" && expr.from.kind === "reference") this.add(expr.from.name.text);
    else for (const child of childrenOf(expr)) this.include(child);
  }

  private add(name: string): void {
    if (this.has(name)) return;
    const key = name.toLowerCase();
    this.keys.add(key);
    if (key.endsWith("*")) this.prefixes.push(key.slice(0, -1));
    for (const other of this.implied.get(key) ?? []) this.add(other);
  }
}

/** `eval("...")` and `TARGET[name]` choose an attribute only as they run. */
function mayReachAnything(expr: Expr): boolean {
  if (expr.kind === "call") return expr.name.text.toLowerCase() === "eval";
  if (expr.kind !== "reference" && expr.kind !== "select") return false;
  return isSpecialName(expr.name.text) && expr.name.text.toLowerCase() !== "currenttime";
}
