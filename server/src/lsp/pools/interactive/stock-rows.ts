import { partition } from "../../../pools/model/group";
import type { Reading } from "../../../pools/monitor/feed";
import type { ControllerStatus } from "../../../provision/controller/status";
import type { Cost } from "../../../provision/interactive/cost";
import { lineKey, type Placeholder, type World } from "../../../provision/interactive/model";
import type { StockReport } from "../../../provision/interactive/report";
import type { Stock } from "../../../provision/interactive/stock";
import type { Tally } from "../../../provision/interactive/tally";
import { describeCost, describeHours } from "../../../provision/interactive/wording";
import { describeSize } from "../../../provision/slurm/plan/size";
import { count } from "../../../text/wording";
import { aged, folded, headBranch } from "../duties/duty-rows";
import { type Branch, changeBranch, joinBranches, listBranch, single, type TreeNode } from "../views/branch";
import { ageOf, asStale, statusOf } from "../views/readings";
import { joinParts } from "../views/wording";
import { placeholderNode } from "./placeholder-rows";

export type Seen = Pick<StockReport, "now" | "schedd" | "lines"> & Pick<World, "placeholders" | "newer">;

export interface Readings {
  readonly seen: Reading<Seen>;
  /** It is read less often. */
  readonly report: Reading<Pick<StockReport, "cost" | "notes">>;
  readonly controller: Reading<ControllerStatus>;
}

export function stockNode({ settings, pool }: Pick<Stock, "settings" | "pool">, readings: Readings): TreeNode {
  const { seen } = readings;
  const lines = seen.last?.data.lines;
  const isShort = lines?.some(({ wanted, ready, waiting }) => ready + waiting < wanted);
  return {
    kind: "duty",
    status: statusOf(seen),
    label: settings.name,
    description: joinParts(
      ageOf(seen),
      lines && describeStock(lines),
      settings.users ? count(settings.users.length, "user") : "shared",
      pool.name,
      pool.settings.readOnly && "read-only",
    ),
    tooltip: settings.users
      ? `Each user has placeholders of their own in pool ${pool.name}, which ${settings.account} submits`
      : `Placeholders of ${settings.account} in pool ${pool.name}, which a queue super user can give to any job`,
    commands: statusOf(seen) === "ok" && isShort ? ["fillPlaceholders"] : [],
    branch: () => stockBranch(pool.name, readings),
    expanded: true,
  };
}

function stockBranch(pool: string, { seen, report, controller }: Readings): Branch {
  const notes = report.last && report.failure === undefined ? report.last.data.notes : [];
  const lines = seen.last ? linesBranch(pool, seen.last.data) : single(undefined);
  return joinBranches(
    headBranch({ whole: seen, parts: seen.failure === undefined ? [report] : [seen], controller, notes }),
    seen.failure === undefined ? lines : changeBranch(lines, asStale),
    aged(report.last && costNode(report.last.data.cost), report),
  );
}

/** A row for each owner and size, and one for what the settings no longer list. */
function linesBranch(pool: string, seen: Seen): Branch {
  const all = [...seen.placeholders, ...seen.newer];
  const members = partition(all, lineKey);
  const listed = new Set(seen.lines.map(lineKey));
  const unlisted = all.filter((each) => !listed.has(lineKey(each)));
  const rowsOf = (some: readonly Placeholder[]) => () =>
    listBranch(
      some,
      ({ id }) => id,
      (each) => placeholderNode(pool, seen, each),
    );

  function lineNode(line: Tally): TreeNode {
    const own = members.get(lineKey(line)) ?? [];
    const status = line.wanted > 0 && line.ready === 0 ? "warning" : "ok";
    const row = folded({ kind: "group", status, label: describeSize(line.size), branch: rowsOf(own) }, own.length);
    return { ...row, description: joinParts(line.owner, describeStock([line])) };
  }
  const rest: TreeNode = { kind: "group", status: "ok", label: "Not in the settings", branch: rowsOf(unlisted) };
  return joinBranches(
    listBranch(seen.lines, lineKey, lineNode),
    single(unlisted.length > 0 && folded(rest, unlisted.length)),
  );
}

function describeStock(lines: readonly Tally[]): string {
  const total = (field: "wanted" | "ready" | "waiting") => lines.reduce((sum, line) => sum + line[field], 0);
  const [wanted, ready, waiting] = [total("wanted"), total("ready"), total("waiting")];
  if (wanted + ready + waiting === 0) return "none wanted now";
  return `${ready} of ${wanted} ready${waiting > 0 ? `, ${waiting} waiting` : ""}`;
}

function costNode(cost: Cost): TreeNode {
  const { spent, withHistory, perWeek } = cost;
  return {
    kind: "history",
    status: "ok",
    label: "Idle core-hours",
    description: joinParts(
      `${describeHours(spent)} ${withHistory ? "so far" : "by those in the queue"}`,
      `${describeHours(perWeek)} a week as configured`,
    ),
    tooltip: describeCost(cost),
  };
}
