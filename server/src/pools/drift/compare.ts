import { formatRelease } from "../../catalog/release";
import type { Gap } from "../../config/model";
import { showUnknown } from "../../macro/unknown";
import { UserError } from "../../text/errors";
import { count, someOf } from "../../text/wording";
import { DaemonView } from "./daemon-view";
import { judge } from "./judge";
import type { Difference, Drift, Kind } from "./model";
import { type Prospect, prospectsOf, tidy } from "./prospects";
import { needsRestartOf } from "./restart";
import type { Running } from "./running";
import { Secrets, withoutCredentials } from "./secrets";
import { type Files, TreeView } from "./tree-view";

const GAPS: Readonly<Record<Gap["why"], string>> = {
  command: "is a command, which is never run",
  "unknown-path": "names a file whose path cannot be known",
  elsewhere: "names something that cannot be read here",
};
const RESTART_NOTE =
  "After a reconfig, a daemon reports the new value of a knob that needs a restart, but still acts on the old one.";

/** How what the daemon has differs from what it would have if it read these files. */
export function findDrift(files: Files, { target, knobs, reconfigured }: Running): Drift {
  const daemon = new DaemonView(knobs);
  const tree = new TreeView(files, daemon);
  refuseFaults(tree);
  const prospects = prospectsOf(tree, daemon);
  const differences = differencesAmong(prospects);

  const listed = new Set(differences.map(({ name }) => name));
  const unconfirmed = prospects
    .filter(({ name, setAt }) => reconfigured && setAt && !listed.has(name) && needsRestartOf(daemon.subsystem, name))
    .map(({ name }) => name);
  const notes = gapsIn(tree);
  if (unconfirmed.length > 0 || differences.some(({ needs }) => needs === "restart")) notes.push(RESTART_NOTE);
  if (unconfirmed.length > 0)
    notes.push(`This one may have been reconfigured since it started, so that may be true of ${someOf(unconfirmed)}.`);

  const drifted = differences.some(isDrift);
  const summary = summarise(target, differences);
  return { target, release: formatRelease(daemon.release), drifted, summary, differences, unconfirmed, notes };
}

function isDrift({ kind }: Difference): boolean {
  return kind === "changed" || kind === "overridden";
}

function differencesAmong(prospects: readonly Prospect[]): Difference[] {
  const secrets = new Secrets(
    prospects.map(({ name, running, raw, value, setAt }) => ({
      name,
      isDefault: setAt === undefined && (!running || running.origin === "<Default>"),
      raws: [raw, running?.raw ?? ""],
      values: [showUnknown(value), running?.value ?? ""].map((each) => tidy(each)),
    })),
  );
  return prospects.flatMap((prospect) => {
    const verdict = judge(prospect);
    if (!verdict) return [];
    const { name, running, value, setAt } = prospect;
    const side = (text: string, origin: string | undefined) => ({
      value: text === "" ? null : secrets.show(name, text),
      // A command's origin is its whole line.
      origin: origin === undefined ? null : withoutCredentials(origin),
    });
    const tree = side(tidy(showUnknown(value)), setAt ?? (value === "" ? undefined : "<Default>"));
    return { name: showUnknown(name), ...verdict, running: side(tidy(running?.value), running?.origin), tree };
  });
}

function refuseFaults(tree: TreeView): void {
  const { configuration } = tree;
  const faults = configuration.reading.faults.filter(({ status }) => status === "active");
  const fatal = faults.filter(({ kind }) => kind !== "unreadable-file");
  const lines = new Set(fatal.map(({ place, message }) => `${tree.label(place)}: ${withoutCredentials(message)}`));
  if (lines.size > 0) throw new UserError(["The daemon would refuse this configuration.", ...lines].join("\n"));
}

function gapsIn(tree: TreeView): string[] {
  const { configuration } = tree;
  const { root, focus } = configuration.tree;
  const notes = configuration.reading.gaps.map(({ why, place }) => {
    if (place) return `${tree.label(place)} ${GAPS[why]}, so what it sets is not compared.`;
    return root === undefined
      ? "No condor_config reads this, so only the daemon's files of the same names are compared."
      : "A default names a file that cannot be read here, so what it sets is not compared.";
  });
  if (focus !== undefined && !configuration.reads(focus)) notes.push(`This daemon would not read ${focus}.`);
  return [...new Set(notes)];
}

function summarise(target: string, differences: readonly Difference[]): string {
  const total = (kind: Kind) => differences.filter((each) => each.kind === kind).length;
  const restarts = differences.filter(({ needs }) => needs === "restart").map(({ name }) => name);
  const drifting = differences.filter(isDrift).length;
  return [
    drifting > 0 ? `${target} differs from the tree in ${count(drifting, "knob")}.` : `No drift found in ${target}.`,
    restarts.length > 0 && `A restart is needed for ${someOf(restarts, 5)}.`,
    restarts.length === 0 && total("changed") > 0 && "No change is known to need more than a reconfig.",
    total("overridden") > 0 && `No file can change ${total("overridden")} of them.`,
    total("unknown") > 0 && `Cannot tell for ${count(total("unknown"), "knob")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
