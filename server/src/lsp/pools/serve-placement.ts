import path from "node:path";
import { planAction } from "../../pools/actions/plan";
import { parseJobName } from "../../pools/jobs/ids";
import { loadLinks } from "../../pools/links/link";
import { fetchOutput } from "../../pools/placement/fetch";
import { describeRanking, headlineOf, place, planBest } from "../../pools/placement/ranking";
import type { Room } from "../../pools/placement/room";
import type { Scope } from "../../pools/placement/survey";
import { workOfFile, workOfJob } from "../../pools/placement/work";
import { UserError } from "../../text/errors";
import { PlanFetch, PlanPlacement, RankPools } from "../protocol";
import type { Service } from "./service";

export function servePlacement({ requests, fleet, plans, env, settingsFile, reloadSettings }: Service): void {
  function everyPool(): Scope {
    reloadSettings();
    const pools = [...fleet.monitors.values()].map(({ pool }) => pool);
    if (pools.length === 0) throw new UserError(fleet.settingsProblem ?? "There is no pool. Add one with Add Pool.");
    return { pools, links: loadLinks(settingsFile(), pools), env };
  }

  requests.on(RankPools, async (subject, signal) => {
    const scope = everyPool();
    const work = await ("file" in subject
      ? workOfFile(subject.file)
      : workOfJob(fleet.get(subject.pool).pool, parseJobName(subject.job), signal));
    const { ranking } = await place(work, scope, signal);
    const choices = ranking.pools.map((ranked) => {
      const { pool, eligible, route, room, reasons } = ranked;
      const summary = [headlineOf(ranked), ...(eligible && route ? [route.description] : [])].join(" · ");
      return {
        pool,
        eligible,
        summary,
        detail:
          eligible && room
            ? describeFigures(room)
            : (room?.misfit ?? (room ? "There is no open route to it. Choose it to see why." : reasons.join(" "))),
      };
    });
    return { name: `Pools for ${work.name}.txt`, text: `${describeRanking(ranking)}\n`, choices };
  });
  requests.on(PlanPlacement, async ({ file, pool }, signal) => {
    const scope = { ...everyPool(), pools: [fleet.get(pool).pool] };
    return plans.offer((await planBest(await workOfFile(file), scope, signal)).plan);
  });
  requests.on(PlanFetch, async ({ pool, job, folder }, signal) => {
    // It would be taken from the server's current folder, which is the extension's own. A spooled job needs none.
    if (folder !== "" && !path.isAbsolute(folder)) throw new UserError(`Give the full path of the folder ${folder}.`);
    reloadSettings();
    const choice = { name: "fetch", action: fetchOutput, options: { folder, env } };
    return plans.offer(await planAction(fleet.get(pool).pool, choice, [job], signal));
  });
}

function describeFigures({ roomNow, roomEmpty, waiting }: Room): string {
  return `Room for ${roomNow} now, and ${roomEmpty} when empty. Jobs already waiting: ${waiting ?? "not known"}.`;
}
