import { describe, expect, test } from "vitest";
import { planPilots } from "../../../../../server/src/provision/slurm/plan";
import { featureChoices } from "../../../../../server/src/provision/slurm/plan/features";
import { ago, job, machine, nodeOf, NOW, onNodes, pilot, size, world } from "./world";

function plan(parts) {
  const made = planPilots(world(parts));
  const launched = made.launches.flatMap(({ pilots }) => pilots);
  return {
    ...made,
    launched,
    cores: launched.map(({ cores }) => cores),
    said: Object.fromEntries(made.verdicts.map(({ job, outcome, reason }) => [job, `${outcome}: ${reason}`])),
    retired: made.retirements.map(({ node }) => node),
    withdrawn: made.withdrawals.map(({ id }) => id),
  };
}

const running = (cluster, cores, minutes, more) =>
  pilot(cluster, cores, { state: "running", submittedAt: ago(minutes), startedAt: ago(minutes), ...more });
const after = (minutes) => new Date((NOW + minutes * 60) * 1000).toISOString();
const array = (tasks, throttle, demand) => job(`5_[1-${tasks}]`, demand, { array: { id: "5", tasks, throttle } });
const gpus = (asked) => ({ gpus: { perNode: 0, perTask: 0, perJob: 0, ...asked } });
const gpuMachine = machine(8, 8, { total: size(8, 8192, 2), free: size(8, 8192, 2) });
const full = [machine(16, 0), machine(16, 0)];

describe("which jobs count", () => {
  test.each(["None", "Resources", "Priority", "ReqNodeNotAvail"])("%s does", (reason) => {
    expect(plan({ jobs: [job(1, {}, { reason })] }).cores).toEqual([1]);
  });

  test.each(["Dependency", "JobHeldUser", "BeginTime", "PartitionDown", "Licenses", "Novel"])(
    "%s does not",
    (reason) => {
      const { cores, said } = plan({ jobs: [job(1, {}, { reason, eligibleAt: NOW + 60 })] });
      expect([cores, said[1]]).toEqual([[], expect.stringMatching(`^not-helped: .*${reason}`)]);
    },
  );

  test.each([
    [{ cpusPerTask: 17 }, /No machine of the pool could ever hold it: 17 CPUs, 100 MiB a CPU/],
    [onNodes(3, 16), /machines could never hold it: 3 nodes, 48 CPUs/],
    [gpus({ perNode: 1 }), /1 GPU a node/],
    [{ limitMinutes: 49 * 60 }, /jobHours/],
    [{ requiredNodes: ["g-placeholder1"] }, /names g-placeholder1/],
    [{ constraint: "fast" }, /names fast, which the settings/],
    [{ constraint: "[fast*2&big]" }, /constraint \[fast\*2&big\]/],
    [{ extras: ["the resource fpga"] }, /fpga/],
  ])("%j can never run, and is named", (demand, reason) => {
    const { cores, verdicts, notes } = plan({ jobs: [job(7, demand)] });
    expect([cores, verdicts]).toEqual([[], [{ job: "7", outcome: "never", reason: expect.stringMatching(reason) }]]);
    expect(notes).toEqual([{ level: "warning", code: "never", message: `Job 7: ${verdicts[0].reason}` }]);
  });

  test("single-user pilots are only for their account's jobs", () => {
    const settings = { form: "single-user", folder: "/slurm" };
    const { cores, said } = plan({ jobs: [job(1), job(2, {}, { user: "pilot" })], settings });
    expect([cores, said[1]]).toEqual([[1], expect.stringMatching(/^never: It belongs to alice/)]);
  });

  test("a job with no time limit gets a pilot and a warning", () => {
    const { cores, notes } = plan({ jobs: [job(1, { limitMinutes: undefined })] });
    expect([cores, notes[0].code]).toEqual([[1], "no-time-limit"]);
  });

  test("an array counts for its throttle, less the tasks that run", () => {
    const task = (id) => job(id, {}, { state: "RUNNING", array: { id: "5", tasks: 1, throttle: 3 } });
    expect(plan({ jobs: [array(10, 3), task("5_0")] }).cores).toEqual([2]);
    expect(plan({ jobs: [array(10, 3), ...["5_11", "5_12", "5_13"].map(task)] }).cores).toEqual([]);
  });

  test("jobs count only as far as their licences go", () => {
    const jobs = [1, 2, 3].map((id) => job(id, { licences: [{ name: "solver", amount: 2 }] }));
    expect(plan({ jobs, licences: new Map([["solver", 5]]) }).cores).toEqual([2]);
    expect(plan({ jobs }).said[2]).toMatch(/^not-helped: .*licence solver/);
  });

  test("a job with a choice of licences takes only the first that is free", () => {
    const licences = ["solver", "mesher"].map((name) => ({ name, amount: 1 }));
    const jobs = [1, 2, 3, 4].map((id) => job(id, { licences, anyLicence: true }));
    const { cores, said } = plan({ jobs, licences: new Map(Object.entries({ solver: 1, mesher: 2 })) });
    expect(cores).toEqual([3]);
    expect(said[4]).toMatch(/^not-helped: .*licence solver or mesher/);
  });
});

describe("sizes", () => {
  test.each([
    [{ cpusPerTask: 3, memory: { per: "node", MiB: 500 } }, [size(3, 500)]],
    [{ ...onNodes(2), tasks: 5 }, [size(3, 300), size(2, 200)]],
    [{ tasks: 20, maxNodes: 20 }, [size(10, 1000), size(10, 1000)]],
    [{ memory: { per: "node", MiB: 0 }, cpusPerTask: 2 }, [size(8)]],
    [{ exclusive: true }, [size(8)]],
    [{ exclusive: true, ...onNodes(2, 9) }, [size(16), size(16)]],
    [{ exclusive: true, memory: { per: "cpu", MiB: 2048 } }, [size(4, 8192)]],
    [{ exclusive: true, sharesWithOwn: true }, [size(1, 100)]],
    [{ ...gpus({ perNode: 2 }), cpusPerGpu: 3, memory: { per: "gpu", MiB: 700 } }, [size(6, 1400, 2)]],
    [{ ...gpus({ perJob: 3 }), maxNodes: 2 }, [size(1, 100, 2), size(1, 100, 1)]],
    [{ ...gpus({ perTask: 1 }), tasks: 2, maxNodes: 2 }, [size(2, 200, 2)]],
  ])("%j", (demand, sizes) => {
    const capacity = [machine(16), machine(16), gpuMachine, gpuMachine];
    expect(plan({ jobs: [job(1, demand)], capacity }).launched).toMatchObject(sizes);
  });

  test("small jobs share pilots that fit the free slots", () => {
    expect(plan({ jobs: [array(20)] }).cores).toEqual([8, 8, 4]);
    expect(plan({ jobs: [array(6)], capacity: [machine(16, 3), machine(16, 2)] }).cores).toEqual([3, 2, 1]);
  });

  test("pilots grow where only the cap on their number is in the way", () => {
    const settings = { caps: { pilots: 2, cores: 8 } };
    expect(plan({ jobs: [array(20)], capacity: full, settings }).cores).toEqual([4, 4]);
  });

  test("a job that can be spread is spread over what is free", () => {
    const capacity = [machine(16, 2), machine(16, 2), machine(16, 2)];
    expect(plan({ jobs: [job(1, { tasks: 6, maxNodes: 6 })], capacity }).cores).toEqual([2, 2, 2]);
  });

  test.each([{ exclusive: true }, { memory: { per: "node", MiB: 0 } }])("%j shares no node", (demand) => {
    const busy = running(1, 4, 1);
    const nodes = [nodeOf(busy, { states: ["MIXED"], allocatedCpus: 1 })];
    expect(plan({ jobs: [job(1, demand), job(2, demand)], pilots: [busy], nodes }).cores).toEqual([16, 16]);
  });

  test("a whole machine is cut down to the caps, counts as big, and is not asked for twice", () => {
    const whole = job(1, { exclusive: true });
    const settings = { caps: { pilots: 4, cores: 4 } };
    expect(plan({ jobs: [job(2, { cpusPerTask: 2 }), whole], settings }).launched).toMatchObject([size(4)]);
    const pilots = [pilot(1, 16, { job: "0", submittedAt: ago(5) })];
    expect(plan({ jobs: [whole], pilots, capacity: full })).toMatchObject({ cores: [], withdrawn: [] });
    expect(plan({ jobs: [job(1, { exclusive: true, ...onNodes(3) })] }).said[1]).toMatch(/^never/);
  });

  test("tasks that fit only unevenly are spread so", () => {
    const capacity = [machine(4), machine(16)];
    const cores = (demand, more) => plan({ jobs: [job(1, demand)], capacity, ...more }).cores;
    expect(cores({ ...onNodes(2), tasks: 19 })).toEqual([15, 4]);
    expect(cores({ ...onNodes(3), tasks: 20 })).toEqual([8, 8, 4]);
    expect(cores({ tasks: 20, maxNodes: 20 }, { settings: { caps: { pilots: 2, cores: 64 } } })).toEqual([16, 4]);
    expect(cores({ ...onNodes(2), tasks: 21 })).toEqual([]);
    expect(cores({ ...onNodes(2), tasks: 20, minCpusPerNode: 10 })).toEqual([]);
    const pilots = [15, 4].map((each) => pilot(each, each, { job: "1", gang: { job: "1", size: 2 } }));
    expect(plan({ jobs: [job(1, { ...onNodes(2), tasks: 19 })], capacity, pilots })).toMatchObject({
      cores: [],
      withdrawn: [],
    });
  });

  test("an idle node does not make a job seem possible that the pool could never hold", () => {
    const idle = running(1, 16, 1);
    const { cores, said } = plan({ jobs: [job(1, onNodes(3, 16))], pilots: [idle], nodes: [nodeOf(idle)] });
    expect([cores, said[1]]).toEqual([[], expect.stringMatching(/^never/)]);
  });

  test("memory is rounded as HTCondor rounds it, and a static slot holds one pilot", () => {
    const odd = [machine(4, 4, { total: size(4, 4000), free: size(4, 4000) })];
    expect(plan({ jobs: [job(1, { memory: { per: "node", MiB: 4000 } })], capacity: odd }).said[1]).toMatch(/^never/);
    const capacity = [machine(8, 8, { partitionable: false })];
    expect(plan({ jobs: [job(1, onNodes(2))], capacity }).said[1]).toMatch(/^never/);
  });

  test.each([
    ["a&b", "a,b"],
    ["a|b&c", "a,c b,c"],
    ["a|(b&c)", "a b,c"],
    ["[a|b]", "a b"],
    ["a*2", undefined],
    ["(a|", undefined],
  ])("the constraint %s", (constraint, choices) => expect(featureChoices(constraint)?.join(" ")).toBe(choices));

  test("of a constraint's choices, one that can start now is taken", () => {
    const capacity = [machine(4, 0, { features: ["a"] }), machine(4, 4, { features: ["b"] })];
    const settings = { features: { a: "A", b: "B" } };
    expect(plan({ jobs: [job(1, { constraint: "c|a|b" })], capacity, settings }).launched[0].features).toEqual(["b"]);
  });
});

describe("caps and what there is already", () => {
  test("the biggest come first, and the cap is named", () => {
    const jobs = [2, 8, 6, 11].map((cpusPerTask) => job(cpusPerTask, { cpusPerTask }));
    const { cores, said } = plan({ jobs, settings: { caps: { pilots: 5, cores: 10 } } });
    expect(cores).toEqual([8, 2]);
    expect(said[6]).toBe("capped: Launching 1 pilot with 6 cores for it would pass the cap of 10 cores.");
    expect(said[11]).toMatch(/alone is over the cap of 10 cores/);
    const few = { caps: { pilots: 2, cores: 10 } };
    expect(plan({ jobs: [job(1, onNodes(3))], settings: few }).said[1]).toMatch(/^capped.*cap of 2 pilots/);
  });

  test("the caps are saved up for a big job that has waited long, unless that is of no use", () => {
    const behind = (minutes, cpusPerTask, busyCores, ended = []) => {
      const busy = running(1, busyCores, 99);
      const jobs = [job(1, { cpusPerTask }, { submittedAt: ago(minutes) }), job(2)];
      const nodes = [nodeOf(busy, { allocatedCpus: busyCores })];
      return plan({ jobs, pilots: [busy], nodes, ended, settings: { caps: { pilots: 5, cores: 10 } } });
    };
    expect(behind(30, 8, 4).said[2]).toMatch(/^capped: .*saved up for job 1/);
    expect(behind(29, 8, 4).cores).toEqual([1]);
    expect(behind(30, 11, 4).cores, "it is over the cap alone").toEqual([1]);
    expect(behind(30, 8, 8).cores, "it will fit the busy node").toEqual([1]);
    const slotless = pilot(2, 8, { job: "1", submittedAt: ago(40), endedAt: ago(10) });
    expect(behind(50, 8, 4, [slotless]).cores, "its pilot has just found no slot").toEqual([1]);
  });

  test("an array that is served in part says how far", () => {
    expect(plan({ jobs: [array(1_000_000)], settings: { caps: { pilots: 9, cores: 5 } } }).verdicts[0].reason).toMatch(
      /enough for 5 of 1000000 tasks.*cap of 5 cores/,
    );
  });

  test("pilots on their way and free room count, and a draining node does not", () => {
    const pilots = [running(1, 4, 1), running(2, 4, 1), pilot(3, 2)];
    const nodes = [nodeOf(pilots[0], { allocatedCpus: 3 }), nodeOf(pilots[1], { states: ["IDLE", "DRAIN"] })];
    const { cores, verdicts } = plan({ jobs: [array(4)], pilots, nodes });
    expect([cores, verdicts[0].pilots]).toEqual([[1], ["1.0", "3.0"]]);
  });

  test("a node of the site's own counts only until Slurm has had time to use it, and is never touched", () => {
    const nodes = [nodeOf(running(1, 4, 999), { name: "site1" })];
    expect(plan({ jobs: [job(1)], nodes })).toMatchObject({ cores: [], retired: [], stale: [] });
    expect(plan({ jobs: [job(1, {}, { submittedAt: ago(2) })], nodes }).cores).toEqual([1]);
  });

  test("what a job leaves of a node that it has to itself is no room", () => {
    const busy = running(1, 4, 5);
    const owner = job(1, { exclusive: true, sharesWithOwn: true }, { state: "RUNNING", nodes: [busy.node] });
    const nodes = [nodeOf(busy, { allocatedCpus: 1 })];
    expect(plan({ jobs: [owner, job(2, {}, { user: "bob" })], pilots: [busy], nodes }).cores).toEqual([1]);
  });

  test("nothing is launched during a back-off", () => {
    const at = (now) => plan({ jobs: [job(1)], backOffUntil: NOW + 120, now });
    expect(at(NOW).said[1]).toMatch(`backing-off: Pilots keep failing. The next is tried at ${after(2)}`);
    expect(at(NOW + 70).notes, "the log is not told again").toEqual(at(NOW).notes);
  });

  test("a small job does not wait on a big pilot that cannot start", () => {
    const pilots = [pilot(1, 16, { job: "9", submittedAt: ago(5) })];
    expect(plan({ jobs: [job(1)], pilots, capacity: [machine(16, 2)] })).toMatchObject({
      cores: [1],
      withdrawn: ["1.0"],
    });
  });
});

describe("gangs", () => {
  const member = { job: "1", gang: { job: "1", size: 2 } };
  const half = (minutes, more) => {
    const pilots = [running(1, 8, minutes, member), pilot(2, 8, { ...member, submittedAt: ago(minutes) })];
    const jobs = [job(1, onNodes(2, 8), { submittedAt: ago(minutes) })];
    return plan({ jobs, pilots, nodes: [nodeOf(pilots[0])], capacity: full, ...more });
  };

  test("share a rack only where that costs nothing", () => {
    const racks = (...free) => free.map((cores, index) => machine(16, cores, { rack: "abb"[index] }));
    const chosen = (capacity) => plan({ jobs: [job(1, onNodes(2, 8))], capacity }).launched.map(({ rack }) => rack);
    expect(chosen(racks(12, 8, 8))).toEqual(["b", "b"]);
    expect(chosen(racks(12, 8, 0))).toEqual([undefined, undefined]);
  });

  test("hold an idle member while the rest come, and then give up together", () => {
    expect(half(29)).toMatchObject({ cores: [], retired: [], withdrawn: [] });
    const { cores, retired, withdrawn, said } = half(30);
    expect([cores, retired, withdrawn]).toEqual([[], ["g-1x0"], ["2.0"]]);
    expect(said[1]).toMatch(new RegExp(`^backing-off: .*next is at ${after(30)}`));
  });

  test("ask for room only if it is allowed, and are not given up while it is made", () => {
    const settings = { makeRoom: {} };
    expect([half(6), half(4, { settings }), half(6, { settings })].map((each) => each.needRoom)).toEqual([
      [],
      [],
      ["2.0"],
    ]);
    expect(half(90, { settings, makingRoom: ["2.0"] })).toMatchObject({ cores: [], retired: [], withdrawn: [] });
    expect(half(90, { settings, makingRoom: ["2.0"], jobs: [] }).withdrawn).toEqual(["2.0"]);
  });

  test("wait for slots one at a time", () => {
    const { cores, said } = plan({ jobs: [job(1, onNodes(2, 8)), job(2, onNodes(2, 4))], capacity: full });
    expect([cores, said[2]]).toEqual([[8, 8], expect.stringMatching(/^capped: .*now that is job 1/)]);
  });

  test("that each hold half are merged", () => {
    const other = { job: "2", gang: { job: "2", size: 2 } };
    const pilots = [member, other].flatMap((each, index) => [
      running(2 * index + 1, 8, 5, each),
      pilot(2 * index + 2, 8, { ...each, submittedAt: ago(5) }),
    ]);
    const jobs = [job(1, onNodes(2, 8)), job(2, onNodes(2, 8))];
    const { verdicts, retired } = plan({ jobs, pilots, nodes: [nodeOf(pilots[0]), nodeOf(pilots[2])], capacity: full });
    expect([verdicts[0].pilots, retired]).toEqual([["1.0", "3.0"], []]);
  });
});

describe("giving back", () => {
  test("only a node that has been idle for the margin, by both readings, is retired", () => {
    const pilots = [11, 9, 11, 11].map((minutes, index) => running(index + 1, 1, minutes));
    const nodes = pilots.map((each, index) => nodeOf(each, index === 2 ? { states: ["IDLE", "COMPLETING"] } : {}));
    const jobs = [job(1, {}, { state: "SUSPENDED", nodes: ["g-4x0"] })];
    expect(plan({ pilots, nodes, jobs }).retired).toEqual(["g-1x0"]);
    expect(plan({ pilots, nodes, jobs: [...jobs, job(2)] }).retired).toEqual([]);
  });

  test.each([
    [pilot(1, 1, { state: "held", holdReason: "No such file." }), ["It is held: No such file."]],
    [pilot(1, 1, { job: "9" }), ["No waiting job counts on it any more."]],
    [pilot(1, 1), []],
    [pilot(1, 1, { submittedAt: ago(30) }), ["It found no slot in 30 min."]],
    [running(1, 1, 4), []],
    [running(1, 1, 5), ["It has run for 5 min or more, and Slurm has no node g-1x0."]],
  ])("withdraws %j: %j", (each, reasons) => {
    expect(plan({ pilots: [each] }).withdrawals.map(({ reason }) => reason)).toEqual(reasons);
  });

  test("a node is stale only if no reading of its pilot can be merely late", () => {
    const node = nodeOf(running(1, 1, 5));
    const stale = (each, ...states) =>
      plan({ nodes: [each], pilots: states.map((state) => pilot(1, 1, { state })) }).stale;
    expect([stale(node), stale(node, "held"), stale({ ...node, states: ["DOWN"] }, "leaving")].flat()).toHaveLength(3);
    expect([stale(node, "queued"), stale(node, "leaving"), stale({ ...node, startedAt: NOW })].flat()).toEqual([]);
  });

  test("a pilot whose node offers less than was asked for is not launched again at once", () => {
    const short = running(1, 1, 1, { job: "1", gpus: 1 });
    const jobs = [job(1, gpus({ perNode: 1 }), { submittedAt: ago(2) })];
    expect(plan({ jobs, pilots: [short], nodes: [nodeOf(short, { gpus: 0 })], capacity: [gpuMachine] }).cores).toEqual(
      [],
    );
  });

  test("a job that Slurm passes over keeps no node, and gets the next only after a pause", () => {
    const unused = running(1, 1, 10, { job: "1" });
    const jobs = [job(1, {}, { submittedAt: ago(11) }), job(2, {}, { submittedAt: ago(11) })];
    expect(plan({ jobs, pilots: [unused], nodes: [nodeOf(unused)] })).toMatchObject({ cores: [], retired: ["g-1x0"] });
    const ended = [{ ...unused, endedAt: NOW }];
    expect(plan({ jobs, ended }).said[2]).toMatch(new RegExp(`^not-helped: .*next is at ${after(30)}`));
    expect(plan({ jobs, ended, now: NOW + 1800 }).cores).toEqual([2]);
    expect(plan({ jobs: [job(1)], ended }).cores, "it has been requeued since").toEqual([1]);
  });
});
