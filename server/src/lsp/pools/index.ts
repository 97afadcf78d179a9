import { createMessageConnection, IPCMessageReader, IPCMessageWriter } from "vscode-languageserver/node";
import { userActionLog } from "../../pools/actions/log";
import { Fleet } from "../../pools/monitor/fleet";
import { findSettingsFile } from "../../pools/settings/location";
import * as protocol from "../protocol";
import { candidatesFor } from "./candidates";
import { openPools } from "./open-pools";
import { Plans } from "./plans";
import { serveReach } from "./reach";
import { Requests } from "./requests";
import { rowsOf, VIEWS } from "./views";

/** Answers the language server's requests about pools. No tool is run until a view is visible or a request needs one. */
export function startPoolService(trustedFolders: readonly string[]): void {
  const client = createMessageConnection(new IPCMessageReader(process), new IPCMessageWriter(process));
  const { env } = process;
  const settingsFile = () => findSettingsFile(trustedFolders, env);
  const announce = (views: readonly protocol.ViewId[]) => {
    // This fails only once the client has gone.
    client.sendNotification(protocol.RowsChanged, { views }).catch(() => undefined);
  };
  const fleet = new Fleet(
    () => openPools({ client, env, settingsFile }),
    (topic) => announce(protocol.VIEW_IDS.filter((view) => VIEWS[view].topic === topic)),
  );
  const plans = new Plans(fleet, userActionLog(env));
  const requests = new Requests(client);

  function reloadSettings(): void {
    fleet.reload();
    announce(protocol.VIEW_IDS);
  }

  serveReach({ client, requests, fleet, env, settingsFile, reloadSettings });
  requests.on(protocol.GetRows, (params) => rowsOf(fleet, params));
  client.onNotification(protocol.SetVisibleViews, ({ views }) =>
    fleet.watch(new Set(views.map((view) => VIEWS[view].topic))),
  );
  requests.on(protocol.Refresh, async () => {
    reloadSettings();
    await fleet.invalidate();
    return null;
  });
  requests.on(protocol.GetCandidates, ({ action }) => candidatesFor(fleet, action));
  // Nothing tells us when another program edits the file, and it may have made the pool read-only.
  requests.on(protocol.PlanAction, (params, signal) => {
    reloadSettings();
    return plans.make(params, signal);
  });
  requests.on(protocol.RunPlan, ({ id }, signal) => {
    reloadSettings();
    return plans.run(id, signal);
  });

  // However the server ends, the tools are ended too, and an action that was under way is logged.
  process.once("disconnect", () => {
    requests.dispose();
    fleet.dispose();
  });
  client.listen();
}
