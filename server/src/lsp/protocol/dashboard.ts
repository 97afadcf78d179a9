import { NotificationType, RequestType } from "vscode-languageserver";

/** The rows of the sidebar that a figure stands for. */
export interface DashboardLink {
  readonly view: "slots" | "queues";
  readonly filter?: string;
  /** Whose row to go to. */
  readonly pool?: string;
}

interface Linked {
  readonly link?: DashboardLink;
}

interface Marked {
  /** Why it cannot be taken at face value. */
  readonly mark?: "loading" | "unknown" | "stale" | "incomplete";
}

export interface DashboardTile extends Linked, Marked {
  readonly label: string;
  readonly value: string;
}

export interface DashboardLine extends Linked {
  readonly cells: readonly string[];
  /** From 0 to 1, for a bar. */
  readonly share?: number;
}

export interface DashboardPanel extends Marked {
  readonly title: string;
  readonly summary: string;
  readonly columns: readonly string[];
  readonly lines: readonly DashboardLine[];
  readonly notes: readonly string[];
}

export interface MapCell extends Linked {
  readonly name: string;
  readonly state: "full" | "partial" | "idle" | "unavailable" | "draining" | "failing" | "silent";
  /** Of its cores, in use. */
  readonly share: number;
  readonly detail: string;
}

export interface DashboardMap extends Marked {
  readonly legend: readonly { readonly state: MapCell["state"]; readonly label: string; readonly machines: string }[];
  readonly cells: readonly MapCell[];
}

export interface DiagramPool {
  readonly name: string;
  readonly health: "loading" | "answering" | "stale" | "cut-off";
  /** The health in words. */
  readonly status: string;
  readonly role?: string;
  /** Of its cores, in use. */
  readonly share?: number;
  readonly use?: string;
  readonly jobs?: string;
  /** Why it is not well. */
  readonly cause?: string;
  readonly slots: DashboardLink;
  readonly queues: DashboardLink;
}

export interface DiagramLink {
  readonly name: string;
  readonly from: string;
  readonly to: string;
  readonly kind: string;
  readonly health: "loading" | "working" | "warning" | "broken" | "unknown";
  /** The health in words. */
  readonly status: string;
  readonly jobs?: string;
  readonly troubles: readonly { readonly cause: string; readonly cure?: string }[];
}

export interface DashboardDiagram {
  readonly summary: string;
  readonly pools: readonly DiagramPool[];
  readonly links: readonly DiagramLink[];
}

/** All of it is plain text. */
export interface Dashboard {
  /** What can be shown. Null stands for all live pools. */
  readonly choices: readonly (string | null)[];
  readonly pool: string | null;
  /** How old the figures are. */
  readonly age: string;
  readonly notices: readonly { readonly text: string; readonly fault: boolean }[];
  readonly tiles: readonly DashboardTile[];
  /** Only of several pools. */
  readonly diagram?: DashboardDiagram;
  readonly map: DashboardMap;
  readonly panels: readonly DashboardPanel[];
}

/** What is known now. From then on these pools are polled, and no others. With no such pool, the first choice. */
export const WatchDashboard = new RequestType<{ pool: string | null }, Dashboard, void>("poolkeeper/watchDashboard");

/** Ends the polling. What was read is kept, unless the dashboard is `closed`. */
export const LeaveDashboard = new RequestType<{ closed: boolean }, null, void>("poolkeeper/leaveDashboard");

export const RefreshDashboard = new RequestType<object, null, void>("poolkeeper/refreshDashboard");

/** From the pool service: a query has ended. */
export const DashboardChanged = new NotificationType<object>("poolkeeper/dashboardChanged");
