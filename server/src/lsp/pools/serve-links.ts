import { userActionLog } from "../../pools/actions/log";
import { checkNamedLinks } from "../../pools/links/choose";
import { loadLinks } from "../../pools/links/link";
import { DEFAULT_WAIT_SECONDS, isOpen, planProbes, probeableByPool } from "../../pools/links/probe/action";
import { describeLinks, tallyLinks, withProbes } from "../../pools/links/report";
import { UserError } from "../../text/errors";
import { PlanProbes, ProbesProgressed, VerifyLinks } from "../protocol";
import type { Service } from "./service";

export function serveLinks({ client, requests, fleet, plans, env, settingsFile, reloadSettings }: Service): void {
  function check(names: readonly string[], signal: AbortSignal) {
    reloadSettings();
    if (fleet.settingsProblem !== undefined) throw new UserError(fleet.settingsProblem);
    const pools = [...fleet.monitors.values()].map(({ pool }) => pool);
    return checkNamedLinks(names, loadLinks(settingsFile(), pools), pools, signal);
  }

  requests.on(VerifyLinks, async ({ link, probes = [] }, signal) => {
    const reports = withProbes(await check(link === undefined ? [] : [link], signal), probes);
    const probeable = probeableByPool(reports.filter(isOpen)).map((links) => ({
      pool: links[0].from.name,
      links: links.map(({ name }) => name),
    }));
    return { text: `${describeLinks(reports)}\n`, summary: tallyLinks(reports), probeable };
  });

  requests.on(PlanProbes, async ({ pool, links: names }, signal) => {
    const links = (await check(names, signal)).map(({ link }) => link).filter(({ from }) => from.name === pool);
    if (links.length === 0) throw new UserError(`These links no longer leave pool ${pool}. Verify the links again.`);
    // Sending fails only once the server has gone.
    const onProgress = (message: string) =>
      void client.sendNotification(ProbesProgressed, { message }).catch(() => undefined);
    const options = { links, seconds: DEFAULT_WAIT_SECONDS, log: userActionLog(env), onProgress };
    return plans.offer(await planProbes(fleet.get(pool).pool, options, signal));
  });
}
