import type { Expr, ExprOf } from "./ast";
import type { Scalar } from "./value";

/** Numbers attribute names, ignoring their case. The ads of one dump share it, so each name is kept once. */
export class Columns {
  private readonly byKey = new Map<string, number>();
  private readonly spellings: string[] = [];

  find(name: string): number | undefined {
    return this.byKey.get(name) ?? this.byKey.get(name.toLowerCase());
  }

  add(name: string): number {
    let column = this.find(name);
    if (column === undefined) {
      column = this.spellings.push(name) - 1;
      this.byKey.set(name.toLowerCase(), column).set(name, column);
    }
    return column;
  }

  /** As they were first written. */
  get names(): readonly string[] {
    return this.spellings;
  }
}

/** A set of named expressions. Immutable, so equal expressions can be shared between ads. */
export class ClassAd {
  constructor(
    readonly columns: Columns,
    readonly cells: readonly (Expr | undefined)[],
  ) {}

  /** Of two entries with one name, the later counts. */
  static from(entries: Iterable<readonly [string, Expr]>, columns = new Columns()): ClassAd {
    const cells: Expr[] = [];
    for (const [name, expr] of entries) cells[columns.add(name)] = expr;
    return new ClassAd(columns, cells);
  }

  static fromRecord({ attributes }: ExprOf<"record">, columns: Columns): ClassAd {
    return ClassAd.from(
      attributes.map(({ name, value }) => [name.text, value]),
      columns,
    );
  }

  /** `lookup` for one name in many ads. It remembers the column, which is the same throughout a dump. */
  static accessor(name: string): (ad: ClassAd) => Expr | undefined {
    let known: { columns: Columns; size: number; column: number | undefined } | undefined;
    let before: typeof known;
    return ({ columns, cells }) => {
      // Two are kept, since a bare name is looked for in both ads of a match.
      let entry = known?.columns === columns ? known : before;
      if (entry?.columns !== columns || entry.size !== columns.names.length) {
        entry = { columns, size: columns.names.length, column: columns.find(name) };
        [known, before] = [entry, known];
      }
      return entry.column === undefined ? undefined : cells[entry.column];
    };
  }

  /** A copy in which these attributes are set. */
  with(entries: Iterable<readonly [string, Expr]>): ClassAd {
    const cells = [...this.cells];
    for (const [name, expr] of entries) cells[this.columns.add(name)] = expr;
    return new ClassAd(this.columns, cells);
  }

  lookup(name: string): Expr | undefined {
    const column = this.columns.find(name);
    return column === undefined ? undefined : this.cells[column];
  }

  entries(): [string, Expr][] {
    return this.cells.flatMap((expr, column): [string, Expr][] =>
      expr ? [[this.columns.names[column] ?? "", expr]] : [],
    );
  }

  /** The attribute's value, if it is a string literal. */
  string(name: string): string | undefined {
    const value = this.literal(name);
    return typeof value === "string" ? value : undefined;
  }

  /** The attribute's value, if it is an integer or real literal. */
  number(name: string): number | undefined {
    const value = this.literal(name);
    return typeof value === "bigint" || typeof value === "number" ? Number(value) : undefined;
  }

  /** The attribute's value, if it is a boolean literal. */
  boolean(name: string): boolean | undefined {
    const value = this.literal(name);
    return typeof value === "boolean" ? value : undefined;
  }

  private literal(name: string): Scalar | undefined {
    const expr = this.lookup(name);
    return expr?.kind === "literal" ? expr.value : undefined;
  }
}
