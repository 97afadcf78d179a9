import { describe, expect, test, vi } from "vitest";
import { describePlan, makePlan } from "../../../server/src/pools/actions/plan";
import { runPlan } from "../../../server/src/pools/actions/run";
import {
  announcePeaceful,
  reconfigure,
  restartPeacefully,
  turnOff,
  turnOn,
} from "../../../server/src/tools/condor-control";
import { setPriorityFactor } from "../../../server/src/tools/condor-userprio";
import { scriptedPool, slotAd } from "./scripted-pool";

const daemonAd = (MyType, Name, more) => ({ MyType, Name, Machine: Name.split("@").at(-1), ...more });
const master = (name, more) => daemonAd("DaemonMaster", name, more);
const startd = (name) => slotAd(`slot1@${name}`, { MyType: "Machine" });

const OFF = { action: "off", options: {} };
const planOff = (ads, ...targets) =>
  makePlan(
    scriptedPool(() => ads),
    OFF,
    targets,
  );

describe("turning off", () => {
  test("200 machines take one query, and a few lines", async () => {
    const names = Array.from({ length: 200 }, (_, i) => `n${i}`);
    const job = (name) => slotAd(`slot1_1@${name}`, { MyType: "Machine", JobId: "7.0" });
    const pool = scriptedPool(() => names.flatMap((name) => [master(name), startd(name), job(name)]));
    const { consequences } = describePlan(await makePlan(pool, OFF, names));
    expect([pool.commands.length, consequences.length]).toEqual([1, 6]);
    expect(consequences[1]).toMatch(/^200 startds will first wait for 200 running jobs/);
  });

  test("the master is not told unless the startd has heard that the stop is peaceful", async () => {
    const pool = scriptedPool((command) => (command.startsWith("condor_off") ? [] : [master("a"), startd("a")]));
    const outcomes = await runPlan(await makePlan(pool, OFF, ["a"]), vi.fn());
    expect(outcomes).toMatchObject([{ result: "failed", message: expect.stringContaining("by the startd a") }]);
    expect(pool.commands.filter((command) => command.startsWith("condor_off"))).toEqual([
      expect.not.stringContaining("DaemonMaster"),
    ]);
  });

  test("one of a master's two startds is refused", async () => {
    const { refusals } = await planOff([master("a"), startd("one@a"), startd("two@a")], "startd/two@a", "startd/a");
    expect(refusals.map(({ message }) => message)).toEqual([
      expect.stringMatching(/cannot stop just one peacefully. Turn off master\/a/),
      "a runs several startds. Name one: one@a, two@a.",
    ]);
  });

  test("among a host's masters, only a shared name picks one", async () => {
    const ads = [master("one@a"), master("two@a"), startd("two@a"), daemonAd("Scheduler", "jobs@a")];
    const plan = await planOff(ads, "startd/two@a", "schedd/jobs@a");
    expect(describePlan(plan).commands.at(-1)).toContain('MyType == "DaemonMaster" && Name == "two@a"');
    expect(plan.refusals).toMatchObject([{ message: expect.stringContaining("several masters") }]);
  });

  test("warns of a startd that is not listed, and so cannot be told to wait", async () => {
    const plan = await planOff([master("a", { STARTD_StartTime: 5 }), daemonAd("Scheduler", "a")], "a");
    expect(describePlan(plan).consequences.join()).toContain("its jobs will be evicted");
  });

  test("a name that cannot be asked for spoils no other", async () => {
    const plan = await planOff([master("a"), startd("a")], "a", "b\\", "caf\udce9");
    expect([plan.steps.length, plan.refusals.length]).toEqual([1, 2]);
  });
});

describe("a priority factor", () => {
  const planFactor = (options, target = "alice@lab") => {
    const negotiators = [daemonAd("Negotiator", "cpu@cm"), daemonAd("Negotiator", "gpu@cm")];
    const users = [{ Name: "alice@lab", Priority: 500, PriorityFactor: 1000 }];
    const pool = scriptedPool((command) => (command.startsWith("condor_status") ? negotiators : users));
    return makePlan(pool, { action: "priorityFactor", options }, [target]);
  };

  test.each([
    [{ factor: 5 }, "several negotiators. Name one of: cpu@cm, gpu@cm."],
    [{ factor: 5, negotiator: "cm" }, 'There is no negotiator "cm"'],
    [{ factor: 0.5, negotiator: "gpu@cm" }, "1 or more"],
    [{ factor: NaN, negotiator: "gpu@cm" }, "1 or more"],
  ])("%j is refused", async (options, cause) => {
    expect((await planFactor(options)).refusals).toMatchObject([{ message: expect.stringContaining(cause) }]);
  });

  test("a target can name its negotiator", async () => {
    const plan = await planFactor({ factor: 5 }, "cpu@cm#alice@lab");
    expect(describePlan(plan).commands).toEqual(["condor_userprio -name cpu@cm -setfactor alice@lab 5"]);
  });

  test("goes to the negotiator that was named, and exit status 0 proves nothing", async () => {
    const plan = await planFactor({ factor: 5, negotiator: "gpu@cm" });
    expect(describePlan(plan).commands).toEqual(["condor_userprio -name gpu@cm -setfactor alice@lab 5"]);
    const message = "condor_userprio reported success, but alice@lab has the priority factor 1000.";
    expect(await runPlan(plan, vi.fn())).toMatchObject([{ result: "failed", message }]);
  });
});

test("the runner of a read-only pool refuses each call", async () => {
  const { access, commands } = scriptedPool(() => [], { readOnly: true });
  const daemon = { label: "the master a", listings: [] };
  for (const call of [
    announcePeaceful(undefined, [daemon]),
    turnOff(undefined, daemon, undefined, []),
    turnOn(undefined, daemon, undefined),
    restartPeacefully(undefined, daemon, "startd"),
    reconfigure(undefined, daemon),
    setPriorityFactor(undefined, "cm", "alice@lab", 5),
  ]) {
    await expect(access.runner.run(call)).rejects.toThrow(/read-only/);
  }
  expect(commands).toEqual([]);
});
