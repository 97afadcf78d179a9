import { parseJobName } from "../../pools/jobs/ids";
import { openVenue } from "../../provision/interactive/now/venue";
import { UserError } from "../../text/errors";
import { PlanRunNow } from "../protocol";
import { offerForFile, offerForJob, type Offer } from "./interactive/run-now";
import { StockMonitor } from "./interactive/stock-monitor";
import type { Service } from "./service";

export function serveRunNow({ requests, fleet, duties, plans, reloadSettings }: Service): void {
  requests.on(PlanRunNow, async ({ pool, subject }, signal) => {
    reloadSettings();
    const { problem } = duties.views.placeholders;
    // Without the shared placeholders, a job might be evicted for nothing.
    if (problem !== undefined) throw new UserError(problem);
    const monitors = duties.monitors.filter((monitor) => monitor instanceof StockMonitor);
    const scope = {
      get lapse() {
        return monitors.find(({ lapse }) => lapse !== undefined)?.lapse;
      },
      invalidate: () => duties.invalidate(),
    };
    const offer: Offer = (plan, conduct) => plans.offer(plan, scope, conduct);
    const stocks = monitors.map(({ stock }) => stock);
    const venueAt = (schedd: string | undefined) => openVenue(fleet.get(pool).pool, schedd, stocks, signal);

    if ("file" in subject) return { plan: await offerForFile(await venueAt(subject.schedd), subject, offer, signal) };
    const name = parseJobName(subject.job);
    return offerForJob(await venueAt(name.schedd), name, offer, signal);
  });
}
