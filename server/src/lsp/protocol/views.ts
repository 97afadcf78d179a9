import { NotificationType, RequestType } from "vscode-languageserver";
import type { ActionId, Target } from "./actions";
import type { DutyCommand } from "./duties";
import type { Starts } from "./explain";

/** These have a row for each pool. */
const POOL_VIEW_IDS = ["pools", "slots", "queues"] as const;

/** These have a row for each duty of one kind: something that the controller maintains. */
export const DUTY_VIEW_IDS = ["slurm", "vms", "placeholders"] as const;

export const VIEW_IDS = [...POOL_VIEW_IDS, ...DUTY_VIEW_IDS] as const;

export type PoolViewId = (typeof POOL_VIEW_IDS)[number];

export type DutyViewId = (typeof DUTY_VIEW_IDS)[number];

export type ViewId = PoolViewId | DutyViewId;

export function isDutyView(view: ViewId): view is DutyViewId {
  return DUTY_VIEW_IDS.some((id) => id === view);
}

export type RowKind =
  | "total"
  | "pool"
  | "daemon"
  | "group"
  | "user"
  | "machine"
  | "slot"
  | "schedd"
  | "owner"
  | "batch"
  | "holds"
  | "history"
  | "job"
  | "duty"
  | "controller"
  | "pilot"
  | "guest"
  | "message";

export type RowStatus =
  "ok" | "loading" | "stale" | "failed" | "warning" | "idle" | "busy" | "draining" | "held" | "done";

export type DocumentKind = "ad" | "log" | "output" | "errorOutput" | "events";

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
  /** The name of the pool that it is in. */
  readonly pool?: string;
  /** What can be done now to it, or to some of what it holds. */
  readonly actions: readonly ActionId[];
  /** Of a job that is idle or held, its name as SCHEDD#ID. */
  readonly waiting?: string;
  /** Of a job or a group of jobs, the jobs whose starts can be looked into. */
  readonly starts?: Starts;
  /** The id of the duty that it is in. */
  readonly duty?: string;
  /** What can be done now to it, or to its duty. */
  readonly commands?: readonly (DutyCommand | "runNow")[];
  /** Its name to those commands. */
  readonly target?: string;
  /** The URIs of what can be read about it. */
  readonly documents?: Readonly<Partial<Record<DocumentKind, string>>>;
}

export interface Page {
  readonly rows: readonly Row[];
  readonly total: number;
}

/** A view as the user has arranged it. Every request says it again, so a new server needs no telling. */
export interface Arrangement {
  readonly view: ViewId;
  /** Some words, or a ClassAd constraint. */
  readonly filter?: string;
  /** The attribute by which slots are grouped. */
  readonly groupBy?: string;
}

export interface PageParams extends Arrangement {
  /** The id of the row whose children are wanted; absent for the top level. */
  readonly parent?: string;
  readonly offset: number;
  readonly limit: number;
}

/**
 * Answers at once from what is loaded. The top level is empty only when the view has no pool, or no duty, at all.
 * What is costly to read, such as a history, is polled only for as long as its rows are asked for.
 */
export const GetRows = new RequestType<PageParams, Page, void>("poolkeeper/rows");

/** What the action would be done to if it were chosen for these rows. Those that the filter hides are left out. */
export const GetTargets = new RequestType<
  Arrangement & { rows: readonly string[]; action: ActionId },
  readonly Target[],
  void
>("poolkeeper/targets");

/** The server polls only what these views show. */
export const SetVisibleViews = new NotificationType<{ views: readonly ViewId[] }>("poolkeeper/visibleViews");

/** Reads the settings and queries the pools again. Answers when that is done. */
export const Refresh = new RequestType<object, null, void>("poolkeeper/refresh");

/** From the server: ask for these views' rows again. */
export const RowsChanged = new NotificationType<{ views: readonly ViewId[] }>("poolkeeper/rowsChanged");

export interface Remark {
  readonly severity: "error" | "warning" | "information";
  readonly message: string;
}

/** How a filter will be taken, or what is wrong with it. */
export const CheckFilter = new RequestType<{ view: ViewId; filter: string }, Remark, void>("poolkeeper/checkFilter");

export interface Summary {
  readonly text: string;
  /** Plain text, a line for each pool. */
  readonly detail: string;
  /** How many pools do not answer. */
  readonly failing: number;
  /** When the oldest part was read, in milliseconds since 1970. */
  readonly at?: number;
}

/** All pools in a few words, from what is loaded. Null if nothing is. */
export const GetSummary = new RequestType<object, Summary | null, void>("poolkeeper/summary");

/** The paths of the documents in `Row.documents` start with this. */
export const POOL_DOCUMENTS = "/pool/";

/** Asks the pool for one of those documents. Fails, with the cause, if it cannot be had. */
export const ReadPoolDocument = new RequestType<{ uri: string }, string, void>("poolkeeper/poolDocument");
