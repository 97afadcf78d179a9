/** A document of what one daemon ends up with, and of what set each value. */
import { type DocumentLink, Range } from "vscode-languageserver";
import { type Daemon, DAEMONS } from "../catalog/daemons";
import { existsIn } from "../catalog/history";
import { withoutPrefix } from "../catalog/knobs";
import { formatRelease } from "../catalog/release";
import { Configuration } from "../config/configuration";
import type { Gap } from "../config/model";
import { showUnknown } from "../macro/unknown";
import type { Place } from "../text/source";
import { historyOf, showAssignment } from "./history";
import { labelOf, linkTo, shortPath } from "./places";

export interface LinkedText {
  readonly text: string;
  readonly links: readonly DocumentLink[];
}

const GAPS: Readonly<Record<Gap["why"], string>> = {
  command: "Not known: the output of the command at",
  "unknown-path": "Not known: which file is named at",
  elsewhere: "Not here: what is named at",
};

/** The release's daemons, those that the configuration starts first. */
export function daemonsOf(configuration: Configuration): (Daemon & { readonly started: boolean })[] {
  const list =
    configuration
      .value("DAEMON_LIST")
      ?.text.toUpperCase()
      .split(/[\s,]+/) ?? [];
  return DAEMONS.filter((daemon) => existsIn(daemon, configuration.release))
    .map((daemon) => ({ ...daemon, started: list.includes(daemon.name) }))
    .sort((a, b) => Number(b.started) - Number(a.started));
}

export function asReadBy(daemon: string, { tree, surroundings }: Configuration): Configuration {
  return new Configuration(tree, { ...surroundings, subsystem: daemon });
}

export function effectiveConfiguration(general: Configuration, daemon: string): LinkedText {
  const configuration = asReadBy(daemon, general);
  const { tree } = configuration;
  const page = new Page(configuration);
  const start = shortPath(tree.root ?? tree.directory ?? tree.focus ?? "", configuration);
  page.comment(`What the ${daemon} of HTCondor ${formatRelease(configuration.release)} reads from ${start}.`);
  page.comment("Knobs that keep their defaults are left out. <NAME> cannot be known from these files.");
  for (const { why, place } of configuration.reading.gaps) {
    page.comment(place ? GAPS[why] : "No condor_config reads this, so other files may change any value.", place);
  }
  for (const { place, message, status } of configuration.reading.faults) {
    if (status === "active") page.comment(`Fault: ${message} At`, place);
  }
  for (const name of namesFor(daemon, configuration)) writeSetting(page, name, configuration);
  return page.finish();
}

/** Without their prefixes, in order. */
function namesFor(daemon: string, { reading }: Configuration): string[] {
  const names = new Map<string, string>();
  for (const { name, status } of reading.definitions) {
    const bare = withoutPrefix(name);
    const applies = name === bare || name.toUpperCase() === `${daemon}.${bare}`.toUpperCase();
    if (applies && status !== "skipped") names.set(bare.toUpperCase(), bare);
  }
  return [...names].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, name]) => name);
}

function writeSetting(page: Page, name: string, configuration: Configuration): void {
  const setting = configuration.setting(name);
  if (!setting) return;
  const { definition, value, raw, faults } = setting;
  page.add("");
  if (!definition) page.comment("This daemon's own default wins over the files.");
  for (const { verb, place, inTemplate } of definition ? historyOf(definition) : []) {
    page.comment(verb, place, inTemplate);
  }
  const overridden = definition?.name.includes(".") && !definition.grows ? configuration.latest(name) : undefined;
  if (overridden && overridden !== definition)
    page.comment("For this daemon, overrides", overridden.use?.place ?? overridden.place);
  if (raw.text !== value.text && !raw.text.includes("\n")) page.comment(`Before expansion: ${showUnknown(raw.text)}`);
  for (const { message, place } of faults) page.comment(`Fault: ${message} At`, place);
  page.add(showAssignment(showUnknown(name), value.text));
}

class Page {
  private readonly lines: string[] = [];
  private readonly links: DocumentLink[] = [];

  constructor(private readonly configuration: Configuration) {}

  add(text: string): void {
    for (const line of text.split(/\r\n?|\n/)) this.lines.push(line);
  }

  /** The places follow the words, as links. */
  comment(words: string, ...places: readonly (Place | undefined)[]): void {
    const oneLine = (text: string) => text.replace(/[\r\n]/g, " ");
    const line = this.lines.length;
    let text = `# ${oneLine(words)}`;
    for (const [index, place] of places.entries()) {
      if (!place) continue;
      const label = oneLine(labelOf(place, this.configuration));
      text += `${index === 0 ? "" : ", by"} ${label}`;
      this.links.push({
        range: Range.create(line, text.length - label.length, line, text.length),
        target: linkTo(place),
      });
    }
    this.lines.push(text);
  }

  finish(): LinkedText {
    return { text: `${this.lines.join("\n")}\n`, links: this.links };
  }
}
