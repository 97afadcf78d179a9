import path from "node:path";
import { describe, expect, test } from "vitest";
import { allJobs } from "../../../server/src/pools/all-jobs";
import { limitTo } from "../../../server/src/pools/limit";
import { loadPools } from "../../../server/src/pools/pool";
import { HANG, scriptedPool, slotAd, toLong } from "./scripted-pool";
import { temporaryFolder } from "../../support/temporary-folder";

describe("a live pool's jobs", () => {
  test("come from one process a schedd, and one that hangs costs only its own", async () => {
    const pool = scriptedPool((command) => {
      if (command.includes("-schedd")) return [{ Name: "hung" }, { Name: "well" }];
      return command.includes("-name hung") ? HANG : [{ ClusterId: 1 }];
    });
    const { queues, failures } = await allJobs(pool.source, {});
    expect(queues.map(({ schedd, ads }) => [schedd, ads.length])).toEqual([["well", 1]]);
    expect(failures).toEqual([{ schedd: "hung", message: expect.stringContaining("No answer from the schedd hung") }]);
  });

  test("are not taken to be none when the collector lists no schedd", async () => {
    await expect(allJobs(scriptedPool(() => []).source, {})).rejects.toThrow(/lists no schedd/);
  });

  test("are asked of only so many schedds at once, even when some fail", async () => {
    const limit = limitTo(2);
    let [running, most] = [0, 0];
    const task = async () => {
      most = Math.max(most, ++running);
      await Promise.resolve();
      running--;
      throw new Error("failed");
    };
    await Promise.allSettled(Array.from({ length: 7 }, () => limit(task)));
    expect([most, running]).toEqual([2, 0]);
  });
});

describe("a snapshot", () => {
  function snapshot(changes = {}) {
    const root = temporaryFolder({
      "poolkeeper.jsonc": '{"version": 1, "pools": [{"name": "old", "snapshot": "s"}]}',
      "s/snapshot.json": '{"version": 1, "recordedAt": "2025-01-31T12:00:00Z"}',
      "s/slots.ads": toLong([slotAd("slot1@a")]),
      "s/daemons.ads": toLong([{ MyType: "Scheduler", Name: "empty" }]),
      "s/jobs.ads": toLong([{ GlobalJobId: "unlisted#1.0#1" }]),
      ...changes,
    });
    return loadPools(path.join(root, "poolkeeper.jsonc"), {})[0].source;
  }

  test("is found beside the settings file", async () => {
    expect((await snapshot().slots({}))[0].string("Name")).toBe("slot1@a");
  });

  test("shows jobs whose schedd has no ad", async () => {
    const { queues } = await allJobs(snapshot(), {});
    expect(queues.map(({ schedd, ads }) => `${schedd} ${ads.length}`)).toEqual(["empty 0", "unlisted 1"]);
  });

  test("applies a constraint, at the time of the recording", async () => {
    const source = snapshot({ "s/slots.ads": "Cpus = 1\n\nCpus = 8\n\n" });
    const recordedAt = (await source.recordedAt()).getTime() / 1000;
    const ads = await source.slots({ constraint: `Cpus > 4 && time() == ${recordedAt}` });
    expect(ads.map((ad) => ad.number("Cpus"))).toEqual([8]);
  });

  test.each([
    [{ "s/snapshot.json": '{"version": 2}' }, /is version 2.*Update Poolkeeper/],
    [{ "s/snapshot.json": "{" }, /snapshot.json should look like/],
    [{ "s/slots.ads": 'Name = "a"\n\nName = "cut' }, /slots.ads:3:8: Name: This string is never closed/],
    [{ "poolkeeper.jsonc": '{"version": 1, "pools": [{"name": "a", "snapshot": "gone"}]}' }, /Cannot read .*gone/],
  ])("%j is refused", (changes, message) => expect(snapshot(changes).slots({})).rejects.toThrow(message));
});
