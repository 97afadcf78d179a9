import { describe, expect, onTestFinished, test, vi } from "vitest";
import { readAds } from "../../../server/src/classad/ad-reader";
import { estimateEvictions } from "../../../server/src/pools/actions/daemons/evictions";
import { describePlan, makePlan } from "../../../server/src/pools/actions/plan";
import { runPlan } from "../../../server/src/pools/actions/run";
import { HANG, scriptedPool, slotAd, toLong } from "./scripted-pool";

const DRAIN = { action: "drain", options: {} };

const busy = (name, JobId, RetirementTimeRemaining, MachineMaxVacateTime) =>
  slotAd(name, { State: "Claimed", JobId, RemoteUser: "alice", RetirementTimeRemaining, MachineMaxVacateTime });

const planFor = async (ads, ...targets) =>
  makePlan(
    scriptedPool(() => ads),
    DRAIN,
    targets,
  );
const consequences = async (ads, target) => describePlan(await planFor(ads, target)).consequences.join("\n");

describe("the estimate", () => {
  const job = { ...busy("slot1_1@a", "7.0", 7800, 600), Cpus: 4, TotalJobRunTime: 3600, LastHeardFrom: 1000 };
  const slots = readAds(Buffer.from(toLong([slotAd("slot1@a"), job])));

  test.each([
    ["graceful", 1000, "later", 7200, 12],
    ["graceful", 4600, "later", 3600, 12],
    ["graceful", 11_800, "atOnce", 0, 16],
    ["quick", 1000, "atOnce", 0, 4],
    ["fast", 4600, "atOnce", 0, 8],
  ])("a %s drain at time %i evicts %s, in %i s, and loses %i core-hours", (speed, now, when, inSeconds, coreHours) => {
    const eviction = { machine: "a", jobId: "7.0", user: "alice", when, inSeconds, coreHours };
    expect(estimateEvictions(slots, speed, now)).toEqual([eviction]);
  });

  test("the time to shut down comes out of the longest retirement only", () => {
    const jobs = [500, 3300, 3600].map((left, index) => busy(`slot1_${index}@a`, `7.${index}`, left, 600));
    const evictions = estimateEvictions(readAds(Buffer.from(toLong(jobs))), "graceful", 0);
    expect(evictions.map(({ inSeconds }) => inSeconds)).toEqual([500, 3000, 3000]);
  });
});

describe("the plan", () => {
  test("for 200 machines takes one query of the collector, and a few lines", async () => {
    const names = Array.from({ length: 200 }, (_, i) => `n${i}`);
    const slotsOf = (name) => [
      slotAd(`slot1@${name}`),
      { ...busy(`slot1_1@${name}`, "7.0", 0, 600), TotalJobRunTime: 7200 },
      { ...busy(`slot1_2@${name}`, "8.0", 4200, 600), TotalJobRunTime: 0 },
    ];
    const pool = scriptedPool((command) => (/-direct <(\w+)>/.exec(command)?.slice(1) ?? names).flatMap(slotsOf));
    const plan = await makePlan(pool, DRAIN, names);
    expect(pool.commands.filter((command) => !command.includes("-direct"))).toHaveLength(1);
    expect(plan.consequences.slice(0, 3)).toEqual([
      expect.stringMatching(
        /^200 running jobs on 200 machines will be evicted at once: 7.0 \(alice, on n0\).*190 more/,
      ),
      expect.stringMatching(/^200 running jobs on 200 machines will be evicted in about 1 h/),
      "In all, about 600 core-hours would be lost if no job ends in time, about 400 core-hours at once.",
    ]);
    expect(describePlan(plan).consequences.join("\n").length).toBeLessThan(1500);
  });

  test.each([
    [0, 600, "will be evicted at once"],
    [600, 600, "will be evicted at once"],
    [3600, 600, "will be evicted in about 50 min, if still running"],
    [3600, undefined, "will be evicted at some time within 1 h"],
    [undefined, 600, "may be evicted at once (no retirement time is published)"],
  ])("with %s s to retire and %s s to vacate, a job %s", async (retirement, vacate, fate) => {
    const ads = [slotAd("slot1@a"), busy("slot1_1@a", "7.0", retirement, vacate)];
    expect(await consequences(ads, "a")).toContain(`1 running job on a ${fate}: 7.0 (alice).`);
  });

  test("stays short for a large machine, and names the jobs that go first", async () => {
    const ads = Array.from({ length: 128 }, (_, i) => busy(`slot1_${i}@a`, `7.${i}`, (127 - i) * 600, 600));
    const lines = (await consequences([slotAd("slot1@a"), ...ads], "a")).split("\n");
    expect(lines.filter((line) => line.includes("running job"))).toEqual([
      "1 running job on a will be evicted at once: 7.127 (alice).",
      expect.stringMatching(/^127 .* in about 10 min to 21 h, if still running: 7\.126 .* and 117 more\.$/),
    ]);
  });

  test("says that a slot's name drains the whole machine, with the other slots' jobs", async () => {
    const text = await consequences([busy("slot1@a", "7.0", 0, 600), slotAd("slot2@a")], "slot2@a");
    expect(text).toMatch(/acts on the whole machine: slot2@a.\n.*7\.0/);
  });

  test("has one step for two names of one machine", async () => {
    const plan = await planFor([slotAd("slot1_1@a"), slotAd("slot1@a")], "A", "slot1_1@a");
    expect(describePlan(plan)).toMatchObject({
      question: "Drain a in pool test?",
      commands: ["condor_drain -graceful slot1@a"],
    });
  });

  test("does not guess among a host's startds", async () => {
    const ads = [slotAd("slot1@one@a"), slotAd("slot1@two@a")];
    expect((await planFor(ads, "a")).refusals[0].message).toMatch(/several startds. Name one: one@a, two@a/);
    expect(await consequences(ads, "two@a")).toContain("Other startds on the same host are not affected: one@a.");
  });

  test("names the targets that it leaves out", async () => {
    const { consequences } = describePlan(await planFor([slotAd("slot1@a")], "a", "typo"));
    expect(consequences.at(-1)).toMatch(/^Left out: typo. The collector lists no machine "typo"/);
  });

  test("believes the startd over the collector, and cancels only the drain that it saw", async () => {
    const draining = slotAd("slot1@a", { Draining: true, DrainingRequestId: "4" });
    const pool = scriptedPool((command) => [command.includes("-direct") ? draining : slotAd("slot1@a")]);
    const { commands } = describePlan(await makePlan(pool, { action: "cancelDrain", options: {} }, ["a"]));
    expect(commands).toEqual(["condor_drain -cancel -request-id 4 slot1@a"]);
  });
});

describe("escalating", () => {
  async function outcomeIf(secondHalf) {
    let state = { Draining: true, DrainingRequestId: "1", DrainReason: "new disks" };
    const pool = scriptedPool((command) => {
      if (command.startsWith("condor_drain -cancel")) state = {};
      return command.startsWith("condor_drain -fast -reason new disks") ? secondHalf : [slotAd("slot1@a", state)];
    });
    const plan = await makePlan(pool, { action: "escalateDrain", options: { speed: "fast" } }, ["a"]);
    return (await runPlan(plan, vi.fn()))[0];
  }

  test.each([
    ["is refused", "failed", "Failed to start DRAIN_JOBS command"],
    ["does nothing", "failed", []],
    ["hangs", "unknown", HANG],
  ])(
    "if the second half %s, the outcome is %s and says that the machine is back in service",
    async (_, result, reply) => {
      expect(await outcomeIf(reply)).toMatchObject({
        result,
        message: expect.stringContaining("a is back in service"),
      });
    },
  );
});

describe("running it", () => {
  test.each([
    [200, "done"],
    [100, "failed"],
  ])("a drain that resumes at once shows only in its start time: at %i it is %s", async (after, result) => {
    let LastDrainStartTime = 100;
    const pool = scriptedPool((command) => {
      if (command.includes("-resume-on-completion")) LastDrainStartTime = after;
      return [slotAd("slot1@a", { LastDrainStartTime })];
    });
    const plan = await makePlan(pool, { action: "drain", options: { resume: true } }, ["a"]);
    expect(await runPlan(plan, vi.fn())).toMatchObject([{ result }]);
  });

  /** One machine. `script` may answer a command, given the machine's state, before the default does. */
  async function prepared(script = () => undefined) {
    const state = { draining: false, sent: false };
    const pool = scriptedPool((command) => {
      const isDrain = command.startsWith("condor_drain");
      state.sent ||= isDrain;
      const reply = script(command, state);
      if (reply !== undefined) return reply;
      state.draining ||= isDrain;
      return [slotAd("slot1@a", { Draining: state.draining })];
    });
    return { state, plan: await makePlan(pool, DRAIN, ["a"]) };
  }
  const outcomeOf = async (script) => (await runPlan((await prepared(script)).plan, vi.fn()))[0];
  const onDrain = (reply) => (command, state) => (command.startsWith("condor_drain") ? reply(state) : undefined);

  test("is logged before the command and after reading back", async () => {
    const { plan, state } = await prepared();
    const entries = [];
    await runPlan(plan, async ({ event, outcomes }) => void entries.push([event, outcomes?.[0].result, state.sent]));
    expect(entries).toEqual([
      ["started", undefined, false],
      ["finished", "done", true],
    ]);
  });

  test("exit status 0 proves nothing", async () => {
    const message = "condor_drain reported success, but a is not draining.";
    expect(await outcomeOf(onDrain(() => []))).toEqual({ target: "a", result: "failed", message });
  });

  test("someone else's drain is not taken for ours", async () => {
    const lostRace = onDrain((state) => {
      state.draining = true;
      return "Draining already in progress.";
    });
    expect(await outcomeOf(lostRace)).toMatchObject({ result: "failed", message: expect.stringMatching(/already/) });
  });

  test.each([
    [true, "done"],
    [false, "unknown"],
  ])("after a time-out it looks: if draining is %s, the outcome is %s", async (draining, result) => {
    const hang = onDrain((state) => {
      state.draining = draining;
      return HANG;
    });
    expect(await outcomeOf(hang)).toMatchObject({ result });
  });

  test("a startd that refuses queries is read back through the collector", async () => {
    const outcome = await outcomeOf((command) => (command.includes("-direct") ? "AUTHENTICATE:1003" : undefined));
    expect(outcome.result).toBe("done");
  });

  test("the outcome is unknown if nothing can be read back", async () => {
    const blind = (command, { sent }) => (sent && command.includes("_status") ? "communication error" : undefined);
    expect(await outcomeOf(blind)).toMatchObject({ result: "unknown", message: expect.stringMatching(/Cannot reach/) });
  });

  test("cancelling during the command leaves the outcome unknown", async () => {
    const controller = new AbortController();
    const interrupt = onDrain(() => {
      queueMicrotask(() => controller.abort());
      return HANG;
    });
    const [outcome] = await runPlan((await prepared(interrupt)).plan, vi.fn(), controller.signal);
    expect(outcome.result).toBe("unknown");
  });

  test("nothing is run that cannot be logged", async () => {
    const { plan, state } = await prepared();
    const [outcome] = await runPlan(plan, () => Promise.reject(new Error("Disk full.")));
    expect([outcome.message, state.sent]).toEqual(["a was left alone. Disk full.", false]);
  });

  test("a plan that has waited too long is not run", async () => {
    const { plan, state } = await prepared();
    vi.setSystemTime(Date.now() + 11 * 60_000);
    onTestFinished(() => void vi.useRealTimers());
    await expect(runPlan(plan, vi.fn())).rejects.toThrow(/over 10 minutes old/);
    expect(state.sent).toBe(false);
  });
});
