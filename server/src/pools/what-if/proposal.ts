import { Configuration } from "../../config/configuration";
import { namesIn, type Proposal } from "./knobs";
import { type Daemon, LISTED_KINDS, policyOf, SLOT_KNOBS, SLOT_TYPE } from "./policies";

/** The policies as this daemon would read them. */
export function proposalOf({ tree, surroundings }: Configuration, daemon: Daemon): Proposal {
  const subsystem = daemon.toUpperCase();
  const configuration = new Configuration(tree, { ...surroundings, subsystem });
  const defined = configuration.reading.definitions.map(({ name }) => name.toUpperCase().replace(`${subsystem}.`, ""));
  const settingsOf = (names: readonly string[]) =>
    [...new Set(names)].flatMap((name) => {
      const setting = configuration.setting(name);
      return setting?.definition ? { name, text: setting.value.text.trim(), unsure: setting.unknown } : [];
    });
  const knobs = settingsOf(defined.filter((name) => bearsOnPolicy(name, daemon)));
  const advertised = ["ATTRS", "EXPRS"].flatMap((list) => namesIn(configuration.value(`${subsystem}_${list}`)?.text));
  // Where the value depends on the machine, the one in its ad is the better guess.
  const attributes = settingsOf(advertised).filter(({ unsure }) => !unsure);
  return {
    knobs: Object.fromEntries(knobs.map(({ name, text }) => [name, text])),
    attributes: Object.fromEntries(attributes.map(({ name, text }) => [name, text])),
    whole: configuration.complete,
    unsure: knobs.filter(({ unsure }) => unsure).map(({ name }) => name),
  };
}

function bearsOnPolicy(name: string, daemon: Daemon): boolean {
  if (daemon === "startd") return SLOT_KNOBS.includes(name.replace(SLOT_TYPE, ""));
  const qualifies = LISTED_KINDS.some((kind) => name.startsWith(kind)) && /_(?:NAMES|IS_WARNING)$/.test(name);
  return qualifies || name === "SYSTEM_MAX_RELEASES" || policyOf(name)?.daemon === "schedd";
}
