import { defaultOf } from "../catalog/defaults";
import { findDetected } from "../catalog/detected";
import { Budget, Expander } from "../macro/expander";
import { unknown } from "../macro/unknown";
import { Traced } from "../text/traced";
import type { Definition, Surroundings } from "./model";

/** Defaults that say which daemon is reading. */
const BY_DAEMON =
  /^(?:subsystem|localname|is(?:master|collector|negotiator|schedd|startd|starter|shadow|tool|submit))$/;

/** The value that each name has so far. */
export class Table {
  /** Whether something that we cannot see may have set names that nothing else sets. */
  open = false;
  /** Those that a daemon tries before the bare name: its local name, then its subsystem. */
  readonly prefixes: readonly string[];
  private readonly latest = new Map<string, Definition>();
  private readonly interimBudget = new Budget();
  /** The names that are set with a prefix. */
  private readonly prefixed = new Set<string>();
  /** Kept, so that an expander knows them again. */
  private readonly supplied = new Map<string, Traced | undefined>();

  constructor(
    private readonly surroundings: Surroundings,
    private readonly configRoot: string | undefined,
  ) {
    this.prefixes = [surroundings.localName ?? [], surroundings.subsystem ?? []].flat();
  }

  set(definition: Definition): void {
    const key = definition.name.toLowerCase();
    this.latest.set(key, definition);
    if (key.includes(".")) this.prefixed.add(key.slice(key.indexOf(".") + 1));
  }

  /** Of exactly this name. */
  get(name: string): Definition | undefined {
    return this.latest.get(name.toLowerCase());
  }

  /** Whether the machine supplies the name's value, even if an example machine stands in for it. */
  isFromMachine(name: string): boolean {
    return findDetected(name) !== undefined && !this.get(name) && !/^(?:config_root|subsystem|localname)$/i.test(name);
  }

  /** The prefixes that count where a name such as `SCHEDD.X` is used. */
  prefixesFor(name: string): readonly string[] {
    const dot = name.indexOf(".");
    return this.prefixes.length === 0 && dot > 0 ? [name.slice(0, dot)] : this.prefixes;
  }

  all(): Iterable<Definition> {
    return this.latest.values();
  }

  /** Where the name gets its value: a definition, or a default or detected value. */
  find(name: string, prefixes = this.prefixes): Definition | Traced | undefined {
    for (const prefix of prefixes) {
      const found = this.get(`${prefix}.${name}`) ?? this.builtIn(`${prefix}.${name}`);
      if (found) return found;
    }
    return this.get(name) ?? this.builtIn(name);
  }

  lookup(name: string, prefixes = this.prefixes): Traced | undefined {
    const found = this.find(name, prefixes);
    if (found && !(found instanceof Traced)) return found.status === "active" ? found.raw : unknown(name);
    if (found?.text) return found;
    const elsewhere = this.open && !this.surroundings.assumeComplete;
    const forSomeDaemon = this.prefixes.length === 0 && this.prefixed.has(name.toLowerCase());
    return elsewhere || forSomeDaemon ? unknown(name) : found;
  }

  /** For the values so far. It is good only until the next `set`. */
  interimExpander(prefixes = this.prefixes): Expander {
    const { host, environment } = this.surroundings;
    return new Expander({ host, environment, lookup: (name) => this.lookup(name, prefixes) }, this.interimBudget);
  }

  /** For the final values. */
  expander(prefixes: readonly string[], onLookup?: (name: string) => void): Expander {
    const { host, environment } = this.surroundings;
    const lookup = (name: string) => {
      onLookup?.(name);
      return this.lookup(name, prefixes);
    };
    return new Expander({ host, environment, lookup });
  }

  private builtIn(name: string): Traced | undefined {
    const key = name.toLowerCase();
    if (!this.supplied.has(key)) this.supplied.set(key, this.supply(name, key));
    return this.supplied.get(key);
  }

  private supply(name: string, key: string): Traced | undefined {
    const { host, subsystem, localName, machine = {} } = this.surroundings;
    if (subsystem === undefined && BY_DAEMON.test(key)) return unknown(name);
    const given = { CONFIG_ROOT: this.configRoot, SUBSYSTEM: subsystem, LOCALNAME: localName ?? subsystem, ...machine };
    const stated = Object.entries(given).findLast(([each]) => each.toLowerCase() === key)?.[1];
    if (stated !== undefined) return Traced.computed(stated);
    if (findDetected(name)) return unknown(name);
    const text = defaultOf(name, host.release);
    return text === undefined ? undefined : Traced.typed({ path: name, text, builtIn: true });
  }
}
