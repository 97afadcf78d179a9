import { utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { printExpression } from "../../../server/src/classad/printer";
import { allJobs } from "../../../server/src/pools/all-jobs";
import { loadPools } from "../../../server/src/pools/pool";
import { SnapshotSource } from "../../../server/src/pools/sources/snapshot";
import { NotRecorded } from "../../../server/src/pools/sources/source";
import { temporaryFolder } from "../../support/temporary-folder";
import { slotAd, toLong } from "./scripted-pool";

const printed = (ads) => ads.map((ad) => ad.entries().map(([name, expr]) => `${name}=${printExpression(expr)}`));
const names = (ads) => ads.map((ad) => ad.string("Name"));
const job = (schedd, ClusterId) => ({ GlobalJobId: `${schedd}#${ClusterId}.0#1`, ClusterId, ProcId: 0 });

describe("a snapshot's folder", () => {
  function snapshot(changes = {}) {
    const root = temporaryFolder({
      "poolkeeper.jsonc": '{"version": 1, "pools": [{"name": "old", "snapshot": "s"}]}',
      "s/snapshot.json": '{"version": 1, "recordedAt": "2025-01-31T12:00:00Z"}',
      "s/slots.ads": toLong([slotAd("slot1@a")]),
      "s/daemons.ads": toLong([{ MyType: "Scheduler", Name: "empty" }]),
      "s/jobs.ads": toLong([job("unlisted", 1)]),
      ...changes,
    });
    return loadPools(path.join(root, "poolkeeper.jsonc"), {})[0].source;
  }

  test("is found beside the settings file", async () => {
    expect(names(await snapshot().slots({}))).toEqual(["slot1@a"]);
  });

  test("shows jobs whose schedd has no ad", async () => {
    const { queues } = await allJobs(snapshot(), {});
    expect(queues.map(({ schedd, ads }) => `${schedd} ${ads.length}`)).toEqual(["empty 0", "unlisted 1"]);
  });

  test("applies a constraint, at the time of the recording", async () => {
    const source = snapshot({ "s/slots.ads": "Cpus = 1\n\nCpus = 8\n\n" });
    const recordedAt = (await source.recordedAt()).getTime() / 1000;
    const ads = await source.slots({ constraint: `Cpus > 4 && time() == ${recordedAt}` });
    expect(printed(ads)).toEqual([["Cpus=8"]]);
  });

  test("gives only the attributes asked for, though it follows references to others", async () => {
    const source = snapshot({ "s/slots.ads": "A = 1\nBig = A > 1\nList = {A}\n\nA = 2\nBig = A > 1\nList = {A}\n\n" });
    const selection = { constraint: 'eval("Big")', attributes: ["Big", "List", "Nope"] };
    expect(printed(await source.slots(selection))).toEqual([["Big=A > 1", "List={A}"]]);
    expect(printed(await source.slots({ ...selection, evaluated: true }))).toEqual([
      ["Big=true", "List={A}", "Nope=undefined"],
    ]);
  });

  test("keeps apart the jobs of schedds that are mixed, in a file of many reads", async () => {
    const jobs = Array.from({ length: 3000 }, (_, n) => ({ ...job(`ap${n % 3}`, n), Pad: "x".repeat(1000 + n) }));
    const source = snapshot({ "s/jobs.ads": toLong(jobs), "s/history.ads": toLong(jobs) });
    const ids = (ads) => ads.map((ad) => ad.number("ClusterId"));
    const expected = jobs.map(({ ClusterId }) => ClusterId).filter((id) => id % 3 === 2);
    // The first pass makes the index, and the second uses it.
    for (let pass = 0; pass < 2; pass++) {
      expect(ids(await source.jobs("ap2", { attributes: ["ClusterId"] }))).toEqual(expected);
      expect(ids(await source.history("ap2", { constraint: "ClusterId > 2" }, 2))).toEqual([5, 8]);
    }
    const one = { constraint: "ClusterId == 2999 && ProcId == 0" };
    expect((await source.jobs("ap2", one)).map((ad) => ad.string("Pad").length)).toEqual([3999]);
    expect(await source.jobs("ap1", one)).toEqual([]);
  });

  test("may have only some of the files", async () => {
    const source = new SnapshotSource(temporaryFolder({ "slots.ads": 'Name = "a"\nLastHeardFrom = 5\n' }));
    expect([names(await source.slots({})), await source.daemons({})]).toEqual([["a"], []]);
    expect(await source.recordedAt()).toEqual(new Date(5000));
    await expect(source.scheddNames()).rejects.toBeInstanceOf(NotRecorded);
    await expect(source.users({})).rejects.toBeInstanceOf(NotRecorded);
    await expect(source.history("a", {}, 1)).rejects.toThrow(/holds no history/);
  });

  test("stops being read when the query is cancelled", () =>
    expect(snapshot().slots({}, AbortSignal.abort())).rejects.toThrow(/cancelled/));

  test.each([
    [{ "s/snapshot.json": '{"version": 2}' }, /is version 2.*Update Poolkeeper/],
    [{ "s/snapshot.json": "{" }, /snapshot.json should look like/],
    [{ "s/snapshot.json": '{"version": 1, "unfinished": true}' }, /was not finished/],
    [{ "s/slots.ads": 'Name = "a"\n\nName = "cut' }, /slots.ads:3:8: Name: This string is never closed/],
    [{ "poolkeeper.jsonc": '{"version": 1, "pools": [{"name": "a", "snapshot": "gone"}]}' }, /Cannot read .*gone/],
    [{ "poolkeeper.jsonc": '{"version": 1, "pools": [{"name": "a", "snapshot": "."}]}' }, /is not a snapshot/],
  ])("%j is refused", (changes, message) => expect(snapshot(changes).slots({})).rejects.toThrow(message));
});

describe("a dump", () => {
  const ADS = [
    { Name: "slot1@é", MyType: "Machine", LastHeardFrom: 70 },
    { Name: "ap", MyType: "Scheduler", LastHeardFrom: 90 },
    { Name: "slot2@é", MyType: "Machine", Cpus: 2 },
  ];
  const LONG = toLong(ADS);
  const fileWith = (content) => path.join(temporaryFolder({ dump: content }), "dump");

  test.each([
    ["-long", LONG],
    ["-json", JSON.stringify(ADS, undefined, 2)],
    ["CRLF and a byte order mark", `\uFEFF${LONG.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\uFEFF${LONG}`, "utf16le")],
  ])("in %s is a pool with no queues", async (_, content) => {
    const source = new SnapshotSource(fileWith(content));
    expect(names(await source.slots({ attributes: ["Name"] }))).toEqual(["slot1@é", "slot2@é"]);
    expect(names(await source.daemons({}))).toEqual(["ap"]);
    expect(await source.recordedAt()).toEqual(new Date(90_000));
    expect(printed(await source.slots({ constraint: 'Name == "SLOT2@é"' }))).toEqual([
      ['Name="slot2@é"', 'MyType="Machine"', "Cpus=2"],
    ]);
    await expect(source.scheddNames()).rejects.toThrow(/holds no queues/);
  });

  test("whose ads have no time has its file's", async () => {
    const file = fileWith('Name = "a"\n');
    utimesSync(file, 1000, 1000);
    expect(await new SnapshotSource(file).recordedAt()).toEqual(new Date(1_000_000));
  });

  test("is searched by a name that is an expression too", async () => {
    const source = new SnapshotSource(fileWith('Name = "b"\n\nName = strcat("a", "b")\n\n'));
    expect(await source.slots({ constraint: 'Name == "ab"' })).toHaveLength(1);
  });

  test("is read afresh once it has changed", async () => {
    const file = fileWith(LONG);
    const source = new SnapshotSource(file);
    await source.slots({});
    writeFileSync(file, 'Name = "new"\n');
    expect(names(await source.slots({ constraint: 'Name == "new"' }))).toEqual(["new"]);
  });

  test("of jobs has queues and no slots", async () => {
    const source = new SnapshotSource(fileWith(toLong([job("ap", 1)])));
    expect((await allJobs(source, {})).queues).toMatchObject([{ schedd: "ap", ads: { length: 1 } }]);
    await expect(source.slots({})).rejects.toThrow(/holds no slots/);
  });

  test("that is empty is not an empty pool", () =>
    expect(new SnapshotSource(fileWith("")).slots({})).rejects.toThrow(/Did the command that wrote it fail/));
});
