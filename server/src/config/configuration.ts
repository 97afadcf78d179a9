import { findKnob } from "../catalog/knobs";
import { Expander, valueOrDefault } from "../macro/expander";
import { type MacroFile, parseMacroFile } from "../macro/parser";
import { findReferences } from "../macro/references";
import { flatten, type Statement, type StatementOf } from "../macro/statements";
import { unknown } from "../macro/unknown";
import type { Source } from "../text/source";
import { Traced } from "../text/traced";

export interface Definition {
  readonly statement: StatementOf<"assignment">;
  /** With references to the macro's own earlier value filled in, and all others left for later. */
  readonly raw: Traced;
}

const MAX_RAW_LENGTH = 1 << 20;

/** What one file sets. Other files, templates and commands may set anything else, so the rest is unknown. */
export class Configuration {
  readonly file: MacroFile;
  readonly definitions: Definition[] = [];
  private readonly values = new Map<string, Traced>();
  private readonly expander = new Expander((name) => this.lookup(name));

  constructor(source: Source) {
    this.file = parseMacroFile(source);
    for (const statement of this.file.statements) this.run(statement);
  }

  expand(value: Traced): Traced {
    return this.expander.expand(value);
  }

  private run(statement: Statement): void {
    for (const each of flatten([statement])) {
      if (each.kind !== "assignment") continue;
      const raw = this.withEarlierValue(each);
      this.definitions.push({ statement: each, raw });
      const certain = statement.kind !== "if" && raw.text.length <= MAX_RAW_LENGTH;
      this.values.set(each.name.text.toLowerCase(), certain ? raw : unknown(each.name.text));
    }
  }

  private withEarlierValue({ name, value }: StatementOf<"assignment">): Traced {
    const own = findReferences(value.text).filter(
      (each) => each.function === "" && each.name.toLowerCase() === name.text.toLowerCase(),
    );
    return value.replace(own.map((each) => ({ ...each, by: valueOrDefault(each, value, (key) => this.lookup(key)) })));
  }

  private lookup(name: string): Traced {
    const value = this.values.get(name.toLowerCase());
    if (value) return value;
    const text = findKnob(name)?.default;
    return text ? Traced.typed({ path: name, text, builtIn: true }) : unknown(name);
  }
}
