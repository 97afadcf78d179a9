import { createMessageConnection, IPCMessageReader, IPCMessageWriter } from "vscode-languageserver/node";
import { userActionLog } from "../../pools/actions/log";
import { Fleet } from "../../pools/monitor/fleet";
import { findSettingsFile } from "../../pools/settings/location";
import { RowsChanged, SetVisibleViews, VIEW_IDS, type ViewId } from "../protocol";
import { LoadedPool } from "./loaded-pool";
import { openPools } from "./open-pools";
import { Plans } from "./plans";
import { serveReach } from "./reach";
import { Requests } from "./requests";
import { serveActions } from "./serve-actions";
import { serveDashboard } from "./serve-dashboard";
import { serveDrift } from "./serve-drift";
import { serveExplain } from "./serve-explain";
import { serveLenses } from "./serve-lenses";
import { serveLoading } from "./serve-loading";
import { servePlanner } from "./serve-planner";
import { serveRecipes } from "./serve-recipes";
import { serveViews } from "./serve-views";
import { VIEWS } from "./views";

const PARTS = [
  serveViews,
  serveActions,
  serveReach,
  serveDashboard,
  serveDrift,
  serveExplain,
  serveLenses,
  serveLoading,
  servePlanner,
  serveRecipes,
];

/** Answers that come close together redraw a view once. */
const GATHER_MS = 50;

/** Answers the language server's requests about pools. No tool is run until a view is visible or a request needs one. */
export function startPoolService(trustedFolders: readonly string[]): void {
  const client = createMessageConnection(new IPCMessageReader(process), new IPCMessageWriter(process));
  const { env } = process;
  const settingsFile = () => findSettingsFile(trustedFolders, env);
  const changed = new Set<ViewId>();
  const fleet = new Fleet(
    () => openPools({ client, env, settingsFile }),
    (topic) => announce(VIEW_IDS.filter((view) => VIEWS[view].topics.includes(topic))),
  );
  const loaded = new LoadedPool(fleet);
  const plans = new Plans(fleet, userActionLog(env));
  const requests = new Requests(client);

  function announce(views: readonly ViewId[]): void {
    if (changed.size === 0) setTimeout(flush, GATHER_MS).unref();
    for (const view of views) changed.add(view);
  }

  function flush(): void {
    // Sending fails only once the server has gone.
    if (process.connected) client.sendNotification(RowsChanged, { views: [...changed] }).catch(() => undefined);
    changed.clear();
  }

  function reloadSettings(): void {
    fleet.reload();
    loaded.dropIfGone();
    announce(VIEW_IDS);
  }

  for (const serve of PARTS) serve({ client, requests, fleet, loaded, plans, env, settingsFile, reloadSettings });
  client.onNotification(SetVisibleViews, ({ views }) =>
    fleet.watch(new Set(views.flatMap((view) => VIEWS[view].topics))),
  );
  // However the server ends, the tools are ended too, and an action that was under way is logged.
  process.once("disconnect", () => {
    requests.dispose();
    fleet.dispose();
  });
  client.listen();
}
