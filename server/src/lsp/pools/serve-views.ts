import { checkExpression, parseFilter } from "../../pools/filter";
import {
  type Arrangement,
  CheckFilter,
  GetRows,
  GetSummary,
  GetTargets,
  isDutyView,
  ReadPoolDocument,
  Refresh,
  type Remark,
  type ViewId,
} from "../protocol";
import { readDocument } from "./documents";
import type { Service } from "./service";
import { treeOf } from "./views";
import { type Branch, joinBranches } from "./views/branch";
import { summaryOf } from "./views/summary";
import { pageOf, targetsOf } from "./views/tree";
import { offlineBranch } from "./vm/host-rows";

export function serveViews({ requests, fleet, duties, reloadSettings }: Service): void {
  function tree({ view, ...rest }: Arrangement): Branch {
    if (!isDutyView(view)) return treeOf(fleet, { ...rest, view });
    const own = duties.views[view].tree();
    return view === "vms" ? joinBranches(own, offlineBranch(fleet, duties.views.vms.monitors.size > 0)) : own;
  }

  requests.on(GetRows, (params) => pageOf(tree(params), params));
  requests.on(GetTargets, (params) => targetsOf(tree(params), params.rows, params.action));
  requests.on(GetSummary, () => summaryOf(fleet));
  requests.on(CheckFilter, ({ view, filter }) => remarkOn(view, filter));
  requests.on(ReadPoolDocument, ({ uri }, signal) => readDocument(fleet, uri, signal));
  requests.on(Refresh, async () => {
    reloadSettings();
    await Promise.all([fleet.invalidate(), duties.invalidate()]);
    return null;
  });
}

function remarkOn(view: ViewId, filter: string): Remark {
  const [kind, noun] = view === "slots" ? (["machine", "slots"] as const) : (["job", "jobs"] as const);
  const { constraint, words } = parseFilter(filter);
  const taken = (message: string): Remark => ({ severity: "information", message });
  if (constraint === undefined)
    return taken(words.length > 0 ? `Shows the ${noun} that have this text.` : `Shows all ${noun}.`);
  const fault = checkExpression(constraint, kind);
  if (fault?.severity === "error")
    return { ...fault, message: `${fault.message} To search for the text, put it in quotes.` };
  return fault ?? taken(`Shows the ${noun} for which this ClassAd expression is true.`);
}
