import { createMessageConnection, IPCMessageReader, IPCMessageWriter } from "vscode-languageserver/node";
import { userActionLog } from "../../pools/actions/log";
import { Fleet } from "../../pools/monitor/fleet";
import { whyReadOnly } from "../../pools/pool";
import { findSettingsFile } from "../../pools/settings/location";
import { DutiesChanged, RowsChanged, SetVisibleViews, VIEW_IDS, type ViewId } from "../protocol";
import { Duties } from "./duties/duties";
import { LoadedPool } from "./loaded-pool";
import { openPools } from "./open-pools";
import { Plans } from "./plans";
import { serveReach } from "./reach";
import { Requests } from "./requests";
import { serveActions } from "./serve-actions";
import { serveDashboard } from "./serve-dashboard";
import { serveDrift } from "./serve-drift";
import { serveDuties } from "./serve-duties";
import { serveExplain } from "./serve-explain";
import { serveLenses } from "./serve-lenses";
import { serveLinks } from "./serve-links";
import { serveLoading } from "./serve-loading";
import { servePlaceholders } from "./serve-placeholders";
import { servePlacement } from "./serve-placement";
import { servePlanner } from "./serve-planner";
import { serveRecipes } from "./serve-recipes";
import { serveRunNow } from "./serve-run-now";
import { serveSlurm } from "./serve-slurm";
import { serveViews } from "./serve-views";
import { serveVms } from "./serve-vm";
import { serveVmSubmit } from "./serve-vm-submit";
import { topicsOf } from "./views";

const PARTS = [
  serveViews,
  serveActions,
  serveReach,
  serveDashboard,
  serveDrift,
  serveExplain,
  serveLenses,
  serveLinks,
  serveLoading,
  servePlacement,
  servePlanner,
  serveRecipes,
  serveRunNow,
  serveDuties,
  serveSlurm,
  serveVms,
  serveVmSubmit,
  servePlaceholders,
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
    (topic) => announce(VIEW_IDS.filter((view) => topicsOf(view).includes(topic))),
  );
  const duties = new Duties({ client, fleet, env, settingsFile }, (view) => announce([view]));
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

  function tellOfDuties(): void {
    const pools = [...fleet.monitors.values()].map(({ pool }) => pool);
    const leeway = {
      changeable: duties.changeable,
      anyPool: pools.some((pool) => whyReadOnly(pool) === undefined),
      anyLivePool: pools.some(({ access }) => access !== undefined),
      empty: pools.length === 0 && fleet.settingsProblem === undefined,
    };
    if (process.connected) client.sendNotification(DutiesChanged, leeway).catch(() => undefined);
  }

  function reloadSettings(): void {
    fleet.reload();
    duties.reload();
    tellOfDuties();
    loaded.dropIfGone();
    announce(VIEW_IDS);
  }

  const service = { client, requests, fleet, duties, loaded, plans, env, settingsFile, reloadSettings };
  for (const serve of PARTS) serve(service);
  client.onNotification(SetVisibleViews, ({ views }) => {
    fleet.watch(new Set(views.flatMap(topicsOf)));
    duties.watch(views);
  });
  // However the server ends, the tools are ended too, and an action that was under way is logged.
  process.once("disconnect", () => {
    requests.dispose();
    fleet.dispose();
    duties.dispose();
  });
  client.listen();
  tellOfDuties();
}
