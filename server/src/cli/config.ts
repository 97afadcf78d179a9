import path from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { Configuration, type Setting } from "../config/configuration";
import type { Definition, Fault, Gap } from "../config/model";
import { showUnknown } from "../macro/unknown";
import { UserError } from "../text/errors";
import { linesOf, type Place } from "../text/source";
import { Disk } from "../tools/disk";
import { systemHost } from "../tools/system-host";
import { readableFile } from "./input";
import { complain, formatOption, print, printJson } from "./output";
import { chooseRelease, loadSettings, type ReleaseOptions, withReleaseOption } from "./release-option";

interface ConfigOptions extends ReleaseOptions {
  readonly file: string;
  readonly subsystem: string;
  readonly localName?: string;
  readonly machine?: Record<string, string>;
  readonly format: "text" | "json";
}

export function addConfigCommand(program: Command): void {
  withReleaseOption(program.command("config"))
    .description("show what knobs will really be, and what set them; runs nothing and contacts nothing")
    .argument("[name...]", "the knobs or macros (default: all that the files set)")
    .requiredOption("--file <root>", "the first file that HTCondor reads, usually condor_config")
    .option("--subsystem <daemon>", "the daemon that reads it", "TOOL")
    .option("--local-name <name>", "that daemon's local name")
    .option("--machine <name=value>", "a detected value, such as DETECTED_MEMORY=65536; may be repeated", addDetected)
    .option("--settings <file>", "the settings file, in place of your own poolkeeper.jsonc")
    .addOption(formatOption("text", "json"))
    .action(showConfiguration);
}

function addDetected(text: string, machine: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ""] = /^(\w+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Give NAME=VALUE.");
  return { ...machine, [name]: value };
}

async function showConfiguration(asked: readonly string[], options: ConfigOptions): Promise<void> {
  const { file, subsystem, localName } = options;
  // The defaults that we know are those of Linux.
  const machine = { OPSYS: "LINUX", ...(await loadSettings(options))?.machine, ...options.machine };
  if (!readableFile(file).isFile())
    throw new UserError(`${file} is not a regular file. Name the root file, usually condor_config.`);
  const host = systemHost(await chooseRelease(options));
  const environment = (name: string) => process.env[name];
  const configuration = new Configuration(
    { root: path.resolve(file) },
    { files: new Disk(), host, subsystem, localName, machine, environment, assumeComplete: true },
  );
  // A file that we would not read is a gap, which is told of below.
  refuseOn(
    configuration.reading.faults.filter(({ kind, status }) => status === "active" && kind !== "unreadable-file"),
  );

  const set = configuration.reading.definitions.filter((each) => configuration.latest(each.name) === each);
  const names = asked.length > 0 ? asked : set.map(({ name }) => name).sort();
  const settings = names.map((name) => ({ name, setting: configuration.setting(name) }));
  refuseOn(settings.flatMap(({ setting }) => setting?.faults ?? []));

  for (const gap of configuration.reading.gaps) {
    complain(`${gap.place ? describePlace(gap.place) : file}: ${describeGap(gap)}, so what it would set is unknown.`);
  }
  if (options.format === "json") {
    const entries = settings.map(
      ({ name, setting }) => [name, toJson(setting, configuration.mayBeOverridden(name))] as const,
    );
    printJson(Object.fromEntries(entries));
  } else {
    for (const { name, setting } of settings) print(describe(name, setting, configuration.mayBeOverridden(name)));
  }
}

function describeGap({ why, path = "this" }: Gap): string {
  if (why === "command") return "this command is never run";
  return why === "elsewhere" ? `${path} cannot be read here` : "this path depends on the machine (see --machine)";
}

function refuseOn(faults: readonly Fault[]): void {
  const lines = new Set(faults.map(({ place, message }) => `${describePlace(place)}: ${message}`));
  if (lines.size > 0) throw new UserError(["HTCondor would refuse this configuration.", ...lines].join("\n"));
}

function toJson(setting: Setting | undefined, mayBeOverridden: boolean): object {
  const place = setting?.definition && userPlace(setting.definition);
  return {
    // To HTCondor, an empty value is no value.
    value: setting?.value.text ? showUnknown(setting.value.text) : null,
    raw: setting ? showUnknown(setting.raw.text) : null,
    file: place?.source.path ?? null,
    line: place ? lineOf(place) : null,
    ...((setting?.unknown ?? mayBeOverridden) && { unknown: true }),
  };
}

function describe(name: string, setting: Setting | undefined, mayBeOverridden: boolean): string {
  if (!setting) return `${name} is not set${mayBeOverridden ? ", unless by something that was not read" : ""}`;
  const lines = [`${name} = ${showUnknown(setting.value.text)}`];
  let verb = "set by";
  for (let each = setting.definition; each; each = each.previous) {
    const template = each.use ? ` (use ${each.use.template.category}:${each.use.template.name})` : "";
    const doubt = each.status === "maybe" ? ", if its condition holds" : "";
    lines.push(
      `  # ${verb} ${describePlace(userPlace(each))}${template}${doubt}: ${each.statement.value.text.split("\n", 1).join("")}`,
    );
    verb = each.grows ? "extending" : "overriding";
  }
  if (!setting.definition) lines.push("  # built in");
  if (setting.unknown) lines.push("  # it depends on the machine, or on something that was not read");
  return lines.join("\n");
}

function userPlace({ use, place }: Definition): Place {
  return use?.place ?? place;
}

function describePlace(place: Place): string {
  return `${path.relative(".", place.source.path)}:${lineOf(place)}`;
}

function lineOf({ source, start }: Place): number {
  return linesOf(source).positionAt(start).line + 1;
}
