import { describe, expect, onTestFinished, test, vi } from "vitest";
import { allJobs } from "../../../server/src/pools/all-jobs";
import { limitTo } from "../../../server/src/pools/limit";
import { liveSource } from "../../../server/src/pools/sources/live";
import { HANG, scriptedPool } from "./scripted-pool";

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

describe("a live pool's daemon", () => {
  const NAME = { attributes: ["Name"] };

  /** A pool whose tools answer when the test says so. */
  function heldPool() {
    const calls = [];
    const run = (call) => new Promise((resolve, reject) => calls.push({ ...call, resolve, reject }));
    return { calls, source: liveSource({ run }, undefined) };
  }
  const settle = () => new Promise((resolve) => setImmediate(resolve));

  test("is asked one thing at a time, whatever the others are asked", async () => {
    const { calls, source } = heldPool();
    void [source.slots(NAME), source.daemons(NAME), source.jobs("a", NAME), source.history("a", NAME, 5)];
    void source.jobs("b", NAME);
    await settle();
    expect(calls.map(({ peer }) => peer)).toEqual(["the collector", "the schedd a", "the schedd b"]);
    for (const { resolve } of calls) resolve([]);
    await settle();
    expect(calls.slice(3).map(({ program }) => program)).toEqual(["condor_status", "condor_history"]);
  });

  test("that hangs is waited for once, by all who wait for it, and is then asked again", async () => {
    const { source, commands } = scriptedPool(() => (commands.length === 1 ? HANG : []));
    const ends = await Promise.allSettled([source.slots(NAME), source.daemons(NAME), source.scheddNames()]);
    expect(ends.map(({ reason }) => reason.kind)).toEqual(["timed-out", "timed-out", "timed-out"]);
    expect(commands).toHaveLength(1);
    expect(await source.slots(NAME)).toEqual([]);
  });

  test("that refuses one query is still asked the next", async () => {
    const { source } = scriptedPool((command) => (command.includes("-any") ? [] : "Error: no"));
    const ends = await Promise.allSettled([source.slots(NAME), source.daemons(NAME)]);
    expect(ends.map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);
  });

  test("is spared a query that was cancelled while it waited", async () => {
    const { calls, source } = heldPool();
    const controller = new AbortController();
    const [first, second] = [source.slots(NAME), source.slots(NAME, controller.signal)];
    controller.abort();
    await expect(second).rejects.toMatchObject({ kind: "cancelled" });
    calls[0].resolve([]);
    await first.then(settle);
    expect(calls).toHaveLength(1);
  });

  test("does not wait behind any number of hung schedds", async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const { calls, source } = heldPool();
    for (let number = 0; number < 9; number++) void source.jobs(`ap${number}`, NAME);
    await vi.advanceTimersByTimeAsync(0);
    expect(calls).toHaveLength(8);
    await vi.advanceTimersByTimeAsync(1000);
    expect(calls).toHaveLength(9);
  });

  test.each([
    [(source) => source.slots({}), [1, 12]],
    [(source) => source.jobs("a", { constraint: "ClusterId == 1" }), [1, 12]],
    [(source) => source.history("a", {}, 1000), [1, 12]],
    [(source) => source.slots(NAME), [1]],
    [(source) => source.daemons({ constraint: 'Name == "a"' }), [1]],
    [(source) => source.jobs("a", { constraint: "ClusterId == 1 && ProcId == 2" }), [1]],
  ])("gets more time only for many whole ads, and only once it has answered: %s", async (query, expected) => {
    const run = vi.fn(async () => []);
    await query(liveSource({ run }, undefined));
    expect(run.mock.calls.map(([{ patience = 1 }]) => patience)).toEqual(expected);
  });

  test("is not given an option for an attribute", async () => {
    const { source, commands } = scriptedPool(() => []);
    await expect(source.slots({ attributes: ["-direct"], evaluated: true })).rejects.toThrow(/not an attribute's name/);
    expect(commands).toEqual([]);
  });
});

describe("a live pool's history", () => {
  test("is searched only so far back, and for one job only until it is found", async () => {
    const { source, commands } = scriptedPool(() => []);
    await source.history("a", { constraint: 'Owner == "bob"' }, 100);
    await source.history("a", { constraint: "ClusterId == 1 && ProcId == 2" }, 100);
    expect(commands.map((command) => /-limit \d+ -scanlimit \d+/.exec(command)?.[0])).toEqual([
      "-limit 100 -scanlimit 10000",
      "-limit 1 -scanlimit 10000",
    ]);
  });

  test.each([
    ["Unable to locate remote schedd (name=a, pool=).", /Cannot find the schedd a.*token/],
    ["Unable to send history command to remote schedd;\nTypically", /Cannot reach the schedd a.*READ/],
    ["Error 10: Remote history has been disabled on this schedd", /No history is offered/],
    ["Failed to receive remote ad.", /did not arrive whole/],
    ["Something new", /exited with status 1: Something new/],
  ])("fails on %j", (complaint, message) =>
    expect(scriptedPool(() => complaint).source.history("a", {}, 1)).rejects.toThrow(message),
  );
});
