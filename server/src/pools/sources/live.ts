import { scheddHistory } from "../../tools/condor-history";
import { scheddJobs } from "../../tools/condor-q";
import { collectorAds } from "../../tools/condor-status";
import type { Runner } from "../../tools/runner";
import { limitTo } from "../limit";
import { DAEMON_TYPES } from "../model/daemon";
import type { AdSource } from "./source";

const SCHEDDS_AT_ONCE = 8;
const IS_DAEMON = [...DAEMON_TYPES.keys()].map((type) => `MyType == "${type}"`).join(" || ");

export function liveSource(runner: Runner, collector: string | undefined): AdSource {
  const limit = limitTo(SCHEDDS_AT_ONCE);
  return {
    slots: (selection, signal) => runner.run(collectorAds(collector, "slots", selection), signal),
    daemons: ({ constraint = "true", attributes }, signal) =>
      runner.run(
        collectorAds(collector, "any", { constraint: `(${IS_DAEMON}) && (${constraint})`, attributes }),
        signal,
      ),
    async scheddNames(signal) {
      const ads = await runner.run(collectorAds(collector, "schedds", { attributes: ["Name"] }), signal);
      return [...new Set(ads.flatMap((ad) => ad.string("Name") ?? []))];
    },
    history: (schedd, selection, most, signal) =>
      limit(() => runner.run(scheddHistory(collector, schedd, selection, most), signal)),
    jobs: (schedd, selection, signal) => limit(() => runner.run(scheddJobs(collector, schedd, selection), signal)),
  };
}
