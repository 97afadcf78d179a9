import { DAEMONS } from "../../../catalog/daemons";
import { existsIn } from "../../../catalog/history";
import { formatRelease } from "../../../catalog/release";
import { replaceWith } from "../../../text/finding";
import { nearMiss } from "../../../text/spelling";
import type { FileFinding } from "../../rule";
import type { ConfigRule, Subject } from "../subject";
import { siteNames } from "./site-names";
import { aboutValue, type KnobValue, knobValues, unquoted } from "./values";

export const unknownDaemon: ConfigRule = {
  code: "unknown-daemon",
  severity: "error",
  title: "A name in DAEMON_LIST that is no daemon",
  explanation:
    "The master looks up each name in `DAEMON_LIST` as a macro to find the program, and exits if there is none. " +
    "For a daemon of your own, set a macro of that name to its path.",
  example: {
    wrong: { condor_config: "DAEMON_LIST = MASTER, STARD\n" },
    right: { condor_config: "DAEMON_LIST = MASTER, STARTD\n" },
  },
  evidence: "src/condor_master.V6/masterDaemon.cpp, daemon::InitParams",
  *check(subject) {
    for (const item of subject.shared(knobValues)) {
      if (item.knob.name === "DAEMON_LIST" && item.definition.status !== "skipped") yield judge(item, subject);
    }
  },
};

function judge(item: KnobValue, subject: Subject): FileFinding | undefined {
  const { configuration } = subject;
  const { release, complete } = configuration;
  const name = item.value.text;
  if (subject.shared(siteNames).sets(name)) return undefined;
  // A file that we have not seen may give the name a program.
  const atMost = complete && !configuration.isSet(name) ? undefined : "warning";

  const daemon = DAEMONS.find((each) => each.name === name.toUpperCase());
  if (daemon && !existsIn(daemon, release)) {
    const message = `HTCondor ${formatRelease(release)} has no ${daemon.name} daemon. Take it out of the list.`;
    return aboutValue(item, { message, atMost });
  }
  if (daemon && !daemon.listable) {
    const message = `${daemon.name} is started by the daemon that needs it. Take it out of the list.`;
    return aboutValue(item, { message, atMost: "warning" });
  }
  if (daemon || configuration.isSet(name)) return undefined;

  const meant = daemonMeant(name, subject);
  if (meant === undefined && !complete) return undefined;
  const cure = meant ? `Did you mean ${meant}?` : `Set ${name} to its path, or take it out of the list.`;
  return aboutValue(item, {
    message: `${name} is no daemon, and the master exits if it has no program for a name. ${cure}`,
    fix: meant === undefined ? undefined : replaceWith(meant),
    atMost,
  });
}

function daemonMeant(typed: string, { configuration: { release } }: Subject): string | undefined {
  const names = DAEMONS.filter((each) => each.listable && existsIn(each, release)).map(({ name }) => name);
  const word = unquoted(typed)
    .toUpperCase()
    .replace(/^CONDOR_|;$/g, "");
  // SCHEDD_A and SCHEDDB are how sites name a second schedd.
  const isVariant = names.some((name) => word.startsWith(name) && word.at(-1) !== name.at(-1));
  return names.find((name) => name === word) ?? (isVariant ? undefined : nearMiss(word, names));
}
