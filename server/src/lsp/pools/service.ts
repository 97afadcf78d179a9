import type { MessageConnection } from "vscode-languageserver";
import type { Fleet } from "../../pools/monitor/fleet";
import type { Duties } from "./duties/duties";
import type { LoadedPool } from "./loaded-pool";
import type { Plans } from "./plans";
import type { Requests } from "./requests";

/** What the parts of the pool service share. */
export interface Service {
  /** For speaking first. */
  readonly client: Pick<MessageConnection, "sendRequest" | "sendNotification">;
  readonly requests: Requests;
  readonly fleet: Fleet;
  readonly duties: Duties;
  readonly loaded: LoadedPool;
  readonly plans: Plans;
  readonly env: NodeJS.ProcessEnv;
  /** The one in effect, if there is one. */
  readonly settingsFile: () => string | undefined;
  /** Reads the settings again, and tells the views. */
  readonly reloadSettings: () => void;
}
