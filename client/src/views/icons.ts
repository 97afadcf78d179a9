import { ThemeColor, ThemeIcon } from "vscode";
import type { Row, RowKind, RowStatus } from "../../../server/src/lsp/protocol";

const KIND_ICONS: Record<RowKind, string> = {
  total: "globe",
  group: "layers",
  user: "account",
  batch: "versions",
  holds: "debug-pause",
  history: "history",
  pool: "server-environment",
  daemon: "server-process",
  machine: "server",
  slot: "circle-large-outline",
  schedd: "inbox",
  owner: "account",
  job: "circle-large-outline",
  duty: "type-hierarchy-sub",
  controller: "sync",
  pilot: "vm",
  guest: "vm",
  message: "info",
};

/** These replace the kind's icon, so that colour is never the only sign of trouble. */
const TROUBLE_ICONS: Partial<Record<RowStatus, string>> = {
  loading: "loading~spin",
  stale: "warning",
  warning: "warning",
  failed: "error",
  draining: "debug-step-into",
};

/** A slot or a job is known by its place in the tree, so its icon is free to show its state. */
const WORK_ICONS: Partial<Record<RowStatus, string>> = { busy: "play-circle", held: "debug-pause", done: "pass" };

const COLOURS: Partial<Record<RowStatus, string>> = {
  stale: "problemsWarningIcon.foreground",
  warning: "problemsWarningIcon.foreground",
  failed: "problemsErrorIcon.foreground",
  busy: "charts.green",
  draining: "problemsWarningIcon.foreground",
  held: "charts.red",
  done: "descriptionForeground",
};

/** Each has a query of its own. */
const ASKED: readonly RowKind[] = ["pool", "schedd", "duty", "controller"];

export function iconOf({ kind, status }: Row): ThemeIcon {
  // The warning goes on what failed to answer. On each of its rows as well, it would drown the message.
  if (status === "stale" && !ASKED.includes(kind)) {
    return new ThemeIcon(KIND_ICONS[kind], new ThemeColor("disabledForeground"));
  }
  const workIcon = kind === "slot" || kind === "job" ? WORK_ICONS[status] : undefined;
  const colour = COLOURS[status];
  return new ThemeIcon(
    TROUBLE_ICONS[status] ?? workIcon ?? KIND_ICONS[kind],
    colour === undefined ? undefined : new ThemeColor(colour),
  );
}
