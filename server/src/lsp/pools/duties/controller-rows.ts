import type { Reading } from "../../../pools/monitor/feed";
import type { MoveReport, Report } from "../../../provision/controller/report";
import type { ControllerStatus } from "../../../provision/controller/status";
import type { Note } from "../../../provision/duty";
import type { DutyCommand, RowStatus } from "../../protocol";
import { type Branch, joinBranches, listBranch, single, type TreeNode } from "../views/branch";
import { ageOf, messageNode, statusOf } from "../views/readings";
import { joinLines, joinParts, timeOf } from "../views/wording";

const FORMS = { job: "HTCondor job", systemd: "systemd unit" };

const RESULTS: Record<MoveReport["result"], RowStatus> = {
  done: "done",
  failed: "failed",
  unknown: "warning",
  postponed: "idle",
};

/** The same for every kind of duty. The duty's row shows why it could not be read. */
export function controllerNode(reading: Reading<ControllerStatus>): TreeNode {
  const status = reading.last?.data;
  const row = { kind: "controller", label: "Controller", expanded: true } as const;
  if (!status) return { ...row, status: statusOf(reading), tooltip: reading.failure };
  const { lastDecision } = status;
  const fresh = reading.failure === undefined;
  return {
    ...row,
    status: fresh ? healthOf(status) : "stale",
    description: joinParts(ageOf(reading), describe(status)),
    tooltip: joinLines(reading.failure, status.message),
    commands: fresh ? commandsFor(status) : [],
    branch: lastDecision && (() => decisionBranch(lastDecision, status.state === "running")),
  };
}

export function noteBranch(notes: readonly Note[]): Branch {
  return listBranch(
    notes,
    ({ message }) => message,
    ({ level, message }) => messageNode(level === "warning" ? "warning" : "ok", message),
  );
}

function healthOf({ state, differs, lastDecision }: ControllerStatus): RowStatus {
  if (state === "stopped") return "idle";
  return state === "running" && !differs && lastDecision?.finished !== false ? "busy" : "warning";
}

function describe({ running, differs, installed }: ControllerStatus): string {
  if (running) {
    const unlike = differs && (differs.settings.length > 0 ? "other settings" : "another release");
    return joinParts(unlike, `running on ${running.host}`, running.as ? FORMS[running.as] : "started by hand");
  }
  return joinParts("not running", ...installed.map(({ as, state }) => `its ${FORMS[as]} is ${state}`));
}

/** One that was started by hand is stopped by hand. */
function commandsFor({ running, differs, installed }: ControllerStatus): DutyCommand[] {
  return [
    ...(running && !(running.as && differs) ? [] : ["startController" as const]),
    ...(installed.length > 0 ? ["stopController" as const] : []),
  ];
}

function decisionBranch({ time, summary, finished, notes, moves }: Report, running: boolean): Branch {
  const when = timeOf(new Date(time * 1000));
  const decision: TreeNode = {
    kind: "history",
    status: finished ? "ok" : "failed",
    label: "Last decision",
    description: joinParts(when, summary.split("\n", 1).join("")),
    tooltip: joinLines(when, summary),
  };
  // What a controller said and did before it stopped is no news.
  if (!running) return single(decision);
  const moveNode = ({ result, reason, message }: MoveReport): TreeNode => ({
    ...messageNode(RESULTS[result], result === "done" ? reason : message),
    tooltip: joinLines(reason, message),
  });
  const moveBranch = listBranch(moves, ({ reason }) => reason, moveNode);
  return joinBranches(single(decision), moveBranch, noteBranch(notes));
}
