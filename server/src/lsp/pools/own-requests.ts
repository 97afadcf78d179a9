/** What the server asks the pool service for itself. The editor never sees the answers. */
import { RequestType } from "vscode-languageserver";
import type { PoolNames } from "../../catalog/pool-names";
import type { Running } from "../../pools/drift/running";

export const GetRunning = new RequestType<{ pool: string; target: string }, Running, void>("poolkeeper/running");

/** Of the loaded pool, if there is one. */
export const GetPoolNames = new RequestType<object, PoolNames | null, void>("poolkeeper/poolNames");
