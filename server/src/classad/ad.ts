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

/** A name that remembers its column, which is the same throughout a dump. */
export class Key {
  readonly name: string;
  // Two are remembered, since a bare name is looked for in both ads of a match.
  private latest = NO_COLUMN;
  private earlier = NO_COLUMN;

  constructor(name: string) {
    this.name = name.toLowerCase();
  }

  /** -1 if there is none. */
  columnIn(columns: Columns): number {
    const known = this.latest.columns === columns ? this.latest : this.earlier;
    if (known.columns === columns && (known.column >= 0 || known.size === columns.names.length)) return known.column;
    this.earlier = this.latest;
    this.latest = { columns, size: columns.names.length, column: columns.find(this.name) ?? -1 };
    return this.latest.column;
  }
}

const NO_COLUMN = { columns: new Columns(), size: 0, column: -1 };

export type Entry = readonly [name: string, expr: Expr];

/** A set of named expressions. Immutable, so equal expressions can be shared between ads. */
export class ClassAd {
  constructor(
    private readonly columns: Columns,
    private readonly cells: readonly (Expr | undefined)[],
    /** By lower-case name. A column for each GPU's serial number would make every ad as long as the pool. */
    private readonly rare?: ReadonlyMap<string, Entry>,
  ) {}

  /** Of two entries with one name, the later counts. */
  static from(entries: Iterable<Entry>): ClassAd {
    const columns = new Columns();
    const cells: Expr[] = [];
    for (const [name, expr] of entries) cells[columns.add(name)] = expr;
    return new ClassAd(columns, cells);
  }

  static fromRecord({ attributes }: ExprOf<"record">): ClassAd {
    return ClassAd.from(attributes.map(({ name, value }) => [name.text, value]));
  }

  /** `lookup`, for a name that is looked up in ad after ad. */
  get(key: Key): Expr | undefined {
    const column = key.columnIn(this.columns);
    return (column < 0 ? undefined : this.cells[column]) ?? this.rare?.get(key.name)?.[1];
  }

  /** A copy in which these attributes are set. */
  with(entries: Iterable<Entry>): ClassAd {
    const cells = this.cells.slice();
    for (const [name, expr] of entries) cells[this.columns.add(name)] = expr;
    return new ClassAd(this.columns, cells, this.rare);
  }

  lookup(name: string): Expr | undefined {
    return this.cell(name) ?? this.rare?.get(name.toLowerCase())?.[1];
  }

  entries(): Entry[] {
    const common = this.cells.flatMap((expr, column): Entry[] =>
      expr ? [[this.columns.names[column] ?? "", expr]] : [],
    );
    return [...common, ...[...(this.rare?.values() ?? [])].filter(([name]) => !this.cell(name))];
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

  private cell(name: string): Expr | undefined {
    const column = this.columns.find(name);
    return column === undefined ? undefined : this.cells[column];
  }

  private literal(name: string): Scalar | undefined {
    const expr = this.lookup(name);
    return expr?.kind === "literal" ? expr.value : undefined;
  }
}
