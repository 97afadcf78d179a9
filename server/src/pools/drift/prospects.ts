/** What each knob would be if the daemon read the tree. */
import { Expander } from "../../macro/expander";
import { hasUnknown, unknown } from "../../macro/unknown";
import { Traced } from "../../text/traced";
import type { NamedKnob } from "../../tools/condor-config-val";
import type { DaemonView, Provenance } from "./daemon-view";
import type { TreeView } from "./tree-view";

export interface Prospect {
  readonly name: string;
  readonly running: NamedKnob | undefined;
  /** Why the daemon's value stands whatever the tree says. `file` is one that the tree cannot see. */
  readonly kept: Exclude<Provenance, "default"> | undefined;
  /** What the tree says, before and after expansion. */
  readonly raw: string;
  readonly value: string;
  /** The line that says so. Absent for a default. */
  readonly setAt: string | undefined;
  /** Whether `raw` is surely what the tree comes to. */
  readonly sure: boolean;
}

export function prospectsOf(tree: TreeView, daemon: DaemonView): Prospect[] {
  const { configuration } = tree;
  const written = configuration.reading.definitions.filter(({ status }) => status !== "skipped");
  const names = daemon.namesWith(written.map(({ name }) => name));
  const candidates = names.map((name) => candidateFor(name, tree, daemon));

  // Other knobs are expanded with what the daemon would really have, and not with what the tree says.
  const inEffect = new Map(candidates.map((each) => [each.name.toUpperCase(), Traced.computed(rawInEffect(each))]));
  const lookup = (name: string) => inEffect.get(name.toUpperCase()) ?? configuration.setting(name)?.raw;
  const expander = new Expander({ host: configuration.surroundings.host, lookup });
  return candidates.map((each) => ({ ...each, value: expander.expand(Traced.computed(each.raw)).text }));
}

/** The tool drops blank lines and indentation, and neither means anything. */
export function tidy(text = ""): string {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)
    .join("\n");
}

type Candidate = Omit<Prospect, "value">;

function candidateFor(name: string, tree: TreeView, daemon: DaemonView): Candidate {
  const running = daemon.find(name);
  const { raw, definition } = tree.configuration.setting(name) ?? {};
  const provenance = running ? daemon.provenanceOf(running) : "default";
  const isBeyondTree = () =>
    !tree.covers(running?.origin ?? "") &&
    // Of a tree without a root, no one knows what is read last.
    (tree.configuration.tree.root === undefined || tree.configuration.mayBeOverridden(name));
  const kept = provenance === "default" || (provenance === "file" && !isBeyondTree()) ? undefined : provenance;
  const doubtful = definition !== undefined && (definition.status === "maybe" || tree.growsFromUnseen(definition));
  const text = !definition && provenance === "default" ? (running?.raw ?? "") : (raw?.text ?? "");
  const setAt = definition && tree.label(definition.use?.place ?? definition.place);
  return { name, running, kept, raw: text, setAt, sure: !doubtful && !hasUnknown(name + text) };
}

function rawInEffect({ name, running, kept, raw, sure }: Candidate): string {
  if (kept) return running?.raw ?? "";
  return sure || tidy(raw) === tidy(running?.raw) ? raw : unknown(name).text;
}
