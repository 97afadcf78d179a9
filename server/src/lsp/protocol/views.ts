import { NotificationType, RequestType } from "vscode-languageserver";
import type { ActionId, Target } from "./actions";

export const VIEW_IDS = ["pools", "slots", "queues"] as const;

export type ViewId = (typeof VIEW_IDS)[number];

export type RowKind = "pool" | "daemon" | "machine" | "slot" | "schedd" | "owner" | "job" | "message";

export type RowStatus = "ok" | "loading" | "stale" | "failed" | "idle" | "busy" | "draining" | "held" | "done";

export interface Row {
  /** Unique in its view and stable across refreshes, so that expansion and selection survive them. */
  readonly id: string;
  readonly kind: RowKind;
  readonly status: RowStatus;
  readonly label: string;
  readonly description?: string;
  /** Plain text, never Markdown: it holds text from ads. */
  readonly tooltip?: string;
  readonly children: "none" | "collapsed" | "expanded";
  readonly target?: Target;
  /** What can be done to `target` now. */
  readonly actions: readonly ActionId[];
}

export interface Page {
  readonly rows: readonly Row[];
  readonly total: number;
}

export interface PageParams {
  readonly view: ViewId;
  /** The id of the row whose children are wanted; absent for the top level. */
  readonly parent?: string;
  readonly offset: number;
  readonly limit: number;
}

/** Answers at once from what is loaded. The top level is empty only when there is no pool at all. */
export const GetRows = new RequestType<PageParams, Page, void>("poolkeeper/rows");

/** The server polls only what these views show. */
export const SetVisibleViews = new NotificationType<{ views: readonly ViewId[] }>("poolkeeper/visibleViews");

/** Reads the settings and queries the pools again. Answers when that is done. */
export const Refresh = new RequestType<object, null, void>("poolkeeper/refresh");

/** From the server: ask for these views' rows again. */
export const RowsChanged = new NotificationType<{ views: readonly ViewId[] }>("poolkeeper/rowsChanged");
