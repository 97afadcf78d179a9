import type { Release } from "../catalog/release";
import type { Expander } from "../macro/expander";
import { hasUnknown } from "../macro/unknown";
import { Traced } from "../text/traced";
import { Loader } from "./loader";
import type { Definition, Fault, Reading, Surroundings } from "./model";
import type { Table } from "./table";
import { type Tree, treesAround } from "./tree";

/** What a name comes to. */
export interface Setting {
  /** Expanded. What is unknown stands in it as a placeholder. */
  readonly value: Traced;
  readonly raw: Traced;
  /** Absent for a default or a detected value. Its `previous` leads back through those that it overrode. */
  readonly definition?: Definition;
  /** It depends on the machine or on chance, or something that we cannot see may change it. */
  readonly unknown: boolean;
  /** Why HTCondor would hang or exit on expanding it. */
  readonly faults: readonly Fault[];
}

/** A tree of files, read as HTCondor would read it. Nothing in them is ever run. */
export class Configuration {
  readonly reading: Readonly<Reading>;
  private readonly table: Table;
  private readonly expanders = new Map<string, Expander>();
  private positions: Map<Definition, number> | undefined;

  constructor(
    readonly tree: Tree,
    readonly surroundings: Surroundings,
  ) {
    const loader = new Loader(tree, surroundings);
    loader.load();
    this.reading = loader.reading;
    this.table = loader.table;
  }

  /** The nearest tree that really reads the file, or else the file alone. */
  static around(file: string, surroundings: Surroundings): Configuration {
    for (const tree of treesAround(file, surroundings.files)) {
      const configuration = new Configuration(tree, surroundings);
      if (configuration.reads(file)) return configuration;
    }
    return new Configuration({ focus: file }, surroundings);
  }

  get release(): Release {
    return this.surroundings.host.release;
  }

  /** Whether we have seen all that HTCondor would, so that a name that nothing sets is really empty. */
  get complete(): boolean {
    return !this.table.open;
  }

  reads(file: string): boolean {
    return this.reading.files.some(({ source }) => source.path === file);
  }

  /** The last definition of exactly this name that is not skipped. */
  latest(name: string): Definition | undefined {
    return this.table.get(name);
  }

  /** Whether files, defaults or the machine give the name a value, even an empty one. */
  isSet(name: string): boolean {
    return this.table.find(name) !== undefined;
  }

  /** The name's final value, expanded. Nothing if it is surely not set. */
  value(name: string): Traced | undefined {
    const prefixes = this.table.prefixesFor(name);
    const raw = this.table.lookup(name, prefixes);
    return raw && this.expanderFor(prefixes).expand(raw);
  }

  /** What this definition would come to if no later one overrode it. */
  valueOf({ name, raw }: Definition): Traced {
    return this.expanderFor(this.table.prefixesFor(name)).expand(raw);
  }

  expand(text: Traced): Traced {
    return this.expanderFor(this.table.prefixes).expand(text);
  }

  /** `value`, with where it came from and how sure it is. Nothing if no file or default sets it. */
  setting(name: string): Setting | undefined {
    const prefixes = this.table.prefixesFor(name);
    const found = this.table.find(name, prefixes);
    if (!found) return undefined;
    const [raw, definition] = found instanceof Traced ? [found] : [found.raw, found];

    const isUnsure = (used: string) => this.mayBeOverridden(used) || this.table.isFromMachine(used);
    let unsure = isUnsure(name) || definition?.status === "maybe";
    const expander = this.table.expander(prefixes, (used) => (unsure ||= isUnsure(used)));
    const value = expander.expand(raw);
    const unknown = unsure || hasUnknown(value.text) || expander.usedEnvironment;
    return { value, raw, definition, unknown, faults: faultsOf(expander) };
  }

  /** Whether something that we cannot see is read after the name was last set. */
  mayBeOverridden(name: string): boolean {
    const gap = this.reading.gaps.at(-1);
    if (!gap) return false;
    const found = this.table.find(name);
    this.positions ??= new Map(this.reading.definitions.map((definition, index) => [definition, index]));
    return !found || found instanceof Traced || (this.positions.get(found) ?? 0) < gap.after;
  }

  /** The cycles, bombs and failing functions in the final values. HTCondor meets each only when it needs that value. */
  expansionFaults(): Fault[] {
    for (const definition of this.table.all()) this.valueOf(definition);
    return [...this.expanders.values()].flatMap(faultsOf);
  }

  private expanderFor(prefixes: readonly string[]): Expander {
    const key = prefixes.join(".").toLowerCase();
    const expander = this.expanders.get(key) ?? this.table.expander(prefixes);
    this.expanders.set(key, expander);
    return expander;
  }
}

function faultsOf({ faults }: Expander): Fault[] {
  return faults.flatMap(({ kind, reference, message }) => {
    const place = reference.locate();
    return place ? { kind, place, message, status: "active" as const } : [];
  });
}
