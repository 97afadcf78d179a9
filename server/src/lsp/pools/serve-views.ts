import { checkExpression, parseFilter } from "../../pools/filter";
import {
  CheckFilter,
  GetRows,
  GetSummary,
  GetTargets,
  ReadPoolDocument,
  Refresh,
  type Remark,
  type ViewId,
} from "../protocol";
import { readDocument } from "./documents";
import type { Service } from "./service";
import { treeOf } from "./views";
import { summaryOf } from "./views/summary";
import { pageOf, targetsOf } from "./views/tree";

export function serveViews({ requests, fleet, reloadSettings }: Service): void {
  requests.on(GetRows, (params) => pageOf(treeOf(fleet, params), params));
  requests.on(GetTargets, (params) => targetsOf(treeOf(fleet, params), params.rows, params.action));
  requests.on(GetSummary, () => summaryOf(fleet));
  requests.on(CheckFilter, ({ view, filter }) => remarkOn(view, filter));
  requests.on(ReadPoolDocument, ({ uri }, signal) => readDocument(fleet, uri, signal));
  requests.on(Refresh, async () => {
    reloadSettings();
    await fleet.invalidate();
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
