import { expect, test } from "vitest";
import { endingsOf, removalReason } from "../../../../server/src/provision/interactive/past";
import { adsOf } from "../../pools/planner/pool";

const [STARTED, ENDED] = [1000, 2000];
const failed = (words) => [{ at: ENDED, failure: expect.stringMatching(words) }];

test.each([
  ["an exit", { JobStatus: 4, ExitCode: 127 }, failed(/status 127/)],
  ["a signal", { JobStatus: 4, ExitSignal: 9 }, failed(/signal 9/)],
  ["a hold", { RemoveReason: `${removalReason("held")} (by user hub)`, LastHoldReason: "No room." }, failed(/No room/)],
  [
    "the site's policy",
    { RemoveReason: "The system macro SYSTEM_PERIODIC_REMOVE expression" },
    failed(/by the schedd/),
  ],
  ["one that ran and was used", { RemoveReason: "via condor_rm", JobStartDate: STARTED }, [{ at: STARTED }]],
  ["a surplus that never ran", { RemoveReason: removalReason("surplus") }, []],
])("what the back-off makes of %s", (_name, fate, expected) => {
  const ad = { ClusterId: 7, ProcId: 0, Owner: "hub", PoolkeeperShape: "s", JobStatus: 3, EnteredCurrentStatus: ENDED };
  const endings = endingsOf([], adsOf([{ ...ad, ...fate }]), ENDED);
  expect(endings).toEqual(expected.map((ending) => ({ owner: "hub", shape: "s", cluster: 7, ...ending })));
});
