import { SUBSYSTEMS } from "../../catalog/daemons";
import { defaultOf, namesWithDefaults } from "../../catalog/defaults";
import { DETECTED } from "../../catalog/detected";
import { NEWEST, parseRelease, type Release } from "../../catalog/release";
import type { NamedKnob } from "../../tools/condor-config-val";

/** `administrator` is `condor_config_val -set` or `-rset`. It and the environment win over every file. */
export type Provenance = "default" | "detected" | "environment" | "administrator" | "file";

/** The master marks its children with these, through their environment. */
const BOOKKEEPING = /^ANCESTOR_\d+$/i;

/** A running daemon's knobs, as it looks them up itself. */
export class DaemonView {
  readonly subsystem: string;
  readonly localName: string | undefined;
  readonly release: Release;
  private readonly byName: ReadonlyMap<string, NamedKnob>;
  private readonly prefixes: readonly string[];

  constructor(knobs: readonly NamedKnob[]) {
    const real = knobs.filter(({ name }) => !BOOKKEEPING.test(name));
    this.byName = new Map(real.map((knob) => [knob.name.toUpperCase(), knob]));
    const valueOf = (name: string) => this.byName.get(name)?.value ?? "";
    this.subsystem = valueOf("SUBSYSTEM");
    this.localName = ["", this.subsystem].includes(valueOf("LOCALNAME")) ? undefined : valueOf("LOCALNAME");
    this.release = parseRelease(valueOf("CONDOR_VERSION")) ?? NEWEST;
    this.prefixes = [this.localName ?? [], this.subsystem].flat().map((prefix) => `${prefix.toUpperCase()}.`);
  }

  find(name: string): NamedKnob | undefined {
    return [...this.prefixes, ""].map((prefix) => this.byName.get(prefix + name.toUpperCase())).find(Boolean);
  }

  /** Its own names and these, each once, without its prefixes, and without those that are for other daemons. */
  namesWith(others: readonly string[]): string[] {
    const written = [...[...this.byName.values()].map(({ name }) => name), ...others];
    const names = written.flatMap((name) => {
      const key = name.toUpperCase();
      const own = this.prefixes.find((prefix) => key.startsWith(prefix));
      if (own !== undefined) return name.slice(own.length);
      return SUBSYSTEMS.some((subsystem) => key.startsWith(`${subsystem}.`)) ? [] : name;
    });
    const distinct = new Map(names.map((name) => [name.toUpperCase(), name]));
    return [...distinct].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, name]) => name);
  }

  provenanceOf({ origin = "<Default>" }: NamedKnob): Provenance {
    if (origin.startsWith("<Default>")) return "default";
    if (origin.startsWith("<Environment>")) return "environment";
    if (origin.startsWith("<runtime>")) return "administrator";
    if (origin.startsWith("<")) return "detected";
    const persistent = this.find("PERSISTENT_CONFIG_DIR")?.value;
    return persistent && origin.startsWith(`${persistent.replace(/\/+$/, "")}/.config.`) ? "administrator" : "file";
  }

  /** What it has before it reads a file, where the catalogue cannot know that or has it otherwise. */
  givens(): Record<string, string> {
    // What it lacks is empty there, and not unknown.
    const expected = [...DETECTED.map(({ name }) => name), ...namesWithDefaults(this.release)];
    const lacking = expected.filter((name) => !name.includes(".") && !this.find(name));
    const givens = new Map(lacking.map((name) => [name, ""]));
    for (const knob of this.byName.values()) {
      const provenance = this.provenanceOf(knob);
      const given = provenance === "default" || provenance === "detected" ? knob.raw : knob.builtIn;
      if (given !== undefined && given !== defaultOf(knob.name, this.release)) givens.set(knob.name, given);
    }
    // The tree's own folder stands for this one while its files are found.
    givens.delete("CONFIG_ROOT");
    return Object.fromEntries(givens);
  }
}
