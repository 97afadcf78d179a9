/** What the rows of every kind of duty have in common. */
import { partition } from "../../../pools/model/group";
import type { Reading } from "../../../pools/monitor/feed";
import type { ControllerStatus } from "../../../provision/controller/status";
import type { Note } from "../../../provision/duty";
import { showBytes } from "../../../text/bytes";
import type { Candidates } from "../../protocol";
import { type Branch, changeBranch, joinBranches, listBranch, single, type TreeNode } from "../views/branch";
import { asStale, failureNode, messageNode, statusOf } from "../views/readings";
import { controllerNode, noteBranch } from "./controller-rows";

/** In a longer list, the counts are the better overview. */
const MOST_EXPANDED = 25;

interface Head {
  readonly whole: Reading<unknown>;
  readonly parts: readonly Reading<unknown>[];
  readonly controller: Reading<ControllerStatus>;
  readonly notes: readonly Note[];
}

/** The rows above a duty's sections: what could not be read, its controller, and warnings. */
export function headBranch({ whole, parts, controller, notes }: Head): Branch {
  return joinBranches(
    failures(parts.every(({ failure }) => failure === undefined) ? [whole, controller] : parts),
    single(controllerNode(controller)),
    noteBranch(unsaidWarnings(notes, controller.last?.data)),
    single(statusOf(whole) === "loading" && messageNode("loading", "Loading…")),
  );
}

export function folded(section: TreeNode, size: number): TreeNode {
  return {
    ...section,
    ...(size === 0 ? { description: "none", branch: undefined } : { expanded: size <= MOST_EXPANDED }),
  };
}

/** A section that was made from this reading, marked if that is stale. */
export function aged(section: TreeNode | false | undefined, { failure }: Reading<unknown>): Branch {
  return failure === undefined ? single(section) : changeBranch(single(section), asStale);
}

/** For a list to choose from: those of the rows that a command can be done to. */
export function candidatesAmong(pool: string, rows: readonly TreeNode[]): Candidates {
  const candidates = rows.flatMap(({ target, label, description = "" }) =>
    target === undefined ? [] : { pool, value: target, label: showBytes(label), description: showBytes(description) },
  );
  return { candidates, notes: [] };
}

/** One cause is shown once, however many queries it has failed. */
function failures(readings: readonly Reading<unknown>[]): Branch {
  const failed = readings.filter(({ failure }) => failure !== undefined);
  return listBranch(
    [...partition(failed, ({ failure = "" }) => failure)],
    ([failure]) => failure,
    ([failure, [{ last }]]) => failureNode(failure, last?.at),
  );
}

/** A running controller's row has those that it found too. */
function unsaidWarnings(notes: readonly Note[], controller: ControllerStatus | undefined): Note[] {
  const warnings = (all: readonly Note[] = []) => all.filter(({ level }) => level === "warning");
  const said = new Set(controller?.running ? warnings(controller.lastDecision?.notes).map(({ code }) => code) : []);
  return warnings(notes).filter(({ code }) => !said.has(code));
}
