import { type CancellationToken, type Connection, LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { userActionLog } from "../../pools/actions/log";
import { Fleet } from "../../pools/monitor/fleet";
import { loadPools } from "../../pools/pool";
import { ensureUserSettingsFile } from "../../pools/settings/file";
import { findSettingsFile } from "../../pools/settings/location";
import { UserError } from "../../text/errors";
import * as protocol from "../protocol";
import { candidatesFor } from "./candidates";
import { Plans } from "./plans";
import { rowsOf, VIEW_IDS, VIEWS } from "./views";

interface Workspace {
  readonly trusted: boolean;
  /** Paths, not URIs. */
  readonly folders: readonly string[];
}

/** Answers the sidebar's requests. No program is started until a view is visible or a request needs one. */
export function servePools(connection: Connection, workspace: Workspace): { dispose(): void } {
  const { env } = process;
  const settingsFile = () => findSettingsFile(workspace.trusted ? workspace.folders : [], env);
  const announce = (views: readonly protocol.ViewId[]) => {
    // This fails only once the client has gone.
    connection.sendNotification(protocol.RowsChanged, { views }).catch(() => undefined);
  };
  const fleet = new Fleet(
    () => loadPools(settingsFile(), env),
    (topic) => announce(VIEW_IDS.filter((view) => VIEWS[view].topic === topic)),
  );
  const plans = new Plans(fleet, userActionLog(env));
  const underWay = new Set<AbortController>();

  function reloadSettings(): void {
    fleet.reload();
    announce(VIEW_IDS);
  }

  /** Gives the work a signal that ends with the request or the server, and passes a UserError's words on as they are. */
  async function answer<Result>(token: CancellationToken, work: (signal: AbortSignal) => Result | Promise<Result>) {
    const controller = new AbortController();
    const listener = token.onCancellationRequested(() => controller.abort());
    if (token.isCancellationRequested) controller.abort();
    underWay.add(controller);
    try {
      return await work(controller.signal);
    } catch (error) {
      if (controller.signal.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled.");
      throw error instanceof UserError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
    } finally {
      underWay.delete(controller);
      listener.dispose();
    }
  }

  const handlers = [
    connection.onRequest(protocol.GetRows, (params) => rowsOf(fleet, params)),
    connection.onNotification(protocol.SetVisibleViews, ({ views }) =>
      fleet.watch(new Set(views.map((view) => VIEWS[view].topic))),
    ),
    connection.onRequest(protocol.Refresh, async () => {
      reloadSettings();
      await fleet.invalidate();
      return null;
    }),
    connection.onRequest(protocol.GetCandidates, ({ action }) => candidatesFor(fleet, action)),
    // Nothing tells us when another program edits the file, and it may have made the pool read-only.
    connection.onRequest(protocol.PlanAction, (params, token) => {
      reloadSettings();
      return answer(token, (signal) => plans.make(params, signal));
    }),
    connection.onRequest(protocol.RunPlan, ({ id }, token) => {
      reloadSettings();
      return answer(token, (signal) => plans.run(id, signal));
    }),
    connection.onRequest(protocol.EnsureSettingsFile, (_params, token) =>
      // A workspace's file hides the user's, so editing that one would change nothing.
      answer(token, () => ({ uri: URI.file(settingsFile() ?? ensureUserSettingsFile(env)).toString() })),
    ),
  ];

  return {
    dispose() {
      for (const handler of handlers) handler.dispose();
      for (const controller of underWay) controller.abort();
      fleet.dispose();
    },
  };
}
