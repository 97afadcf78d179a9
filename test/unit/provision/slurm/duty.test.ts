import { describe, expect, test } from "vitest";
import { runPlan } from "../../../../server/src/pools/actions/run";
import { liveSource } from "../../../../server/src/pools/sources/live";
import { planLaunch, planRetire } from "../../../../server/src/provision/slurm/by-hand";
import { slurmDuty } from "../../../../server/src/provision/slurm/duty";
import { Runner } from "../../../../server/src/tools/runner";
import { machine } from "../../pools/planner/pool";
import { toLong } from "../../pools/scripted-pool";
import { LINUX, settingsWith } from "./guest";

const [IDLE, RUNNING, REMOVED] = [1, 2, 3];
const LONG_AGO = 1000;
const SLOTS = machine("a", 8, [], { ...LINUX, Requirements: true, Memory: 8192, LastHeardFrom: undefined });
const ORDER = { count: 1, cores: 1, memoryMiB: 128, gpus: 0 };

const pilotAd = (ClusterId, JobStatus, more = {}) => ({
  ...{ ClusterId, ProcId: 0, JobStatus, RequestCpus: 1, RequestMemory: 128 },
  ...{ QDate: LONG_AGO, JobCurrentStartDate: LONG_AGO, ...more },
});
const nodeText = (name, state) =>
  `NodeName=${name} State=${state} Partitions=p CPUTot=1 RealMemory=128 SlurmdStartTime=${LONG_AGO}\n`;

/** Both systems, as the races between them need. `after` is told of each program that has answered. */
function site({
  pilots = [] as object[],
  nodes = [] as string[],
  history = [] as object[],
  nodeState = "IDLE",
  ...settings
}) {
  const state = { pilots, nodes, broken: "", changes: [] as string[], after: (program: string): unknown => program };
  const answers = {
    scontrol: () => state.nodes.map((name) => nodeText(name, nodeState)).join(""),
    squeue: () => '{"jobs": []}',
    condor_q: () => toLong(state.pilots),
    condor_history: () => toLong(history),
    condor_status: (args) => toLong(args.includes("-schedd") ? [{ Name: "ap" }] : SLOTS),
    condor_ping: () => "Remote Mapping: pilot@site\nAuthorized: TRUE\n",
  };
  async function run({ program, args }) {
    if (!(program in answers)) state.changes.push([program, ...args].join(" "));
    const stdout = Buffer.from(answers[program]?.(args) ?? "");
    state.after(program);
    return program === state.broken
      ? { status: 1, stdout: Buffer.from(""), stderr: "broken" }
      : { status: 0, stdout, stderr: "" };
  }
  const runner = new Runner({ run, missing: async () => new Map() }, { readOnly: false });
  const pool = { name: "test", settings: { name: "test" }, source: liveSource(runner, undefined), access: { runner } };
  const guest = { settings: settingsWith(settings), tag: { kind: "slurm", name: "g", account: "pilot" }, pool, runner };
  const moves = async () => (await slurmDuty(guest).decide()).moves;
  return Object.assign(state, { guest, moves, reasons: async () => (await moves()).map(({ reason }) => reason) });
}
const carryOut = (plan) => runPlan(plan, async () => {});

describe("looking", () => {
  test("a node without a pilot is cleaned, unless it is the site's own or another guest's", async () => {
    expect(await site({ nodes: ["g-1x0", "node7", "g2-1x0"], history: [pilotAd(1, REMOVED)] }).reasons()).toEqual([
      expect.stringMatching(/^Delete the stale node g-1x0/),
    ]);
  });

  test("the node of another schedd's or account's pilot is left alone until it stops answering", async () => {
    const { guest } = site({ nodes: ["g-1x0"], nodeState: "ALLOCATED", history: [pilotAd(2, REMOVED)] });
    expect(await slurmDuty(guest).decide()).toMatchObject({ moves: [], notes: [{ code: "unknown-node" }] });
    expect(await site({ nodes: ["g-1x0"], nodeState: "ALLOCATED+NOT_RESPONDING" }).reasons()).toHaveLength(1);
  });

  test("a pilot that retires between two queries leaves no orphan", async () => {
    const both = site({ pilots: [pilotAd(1, RUNNING)], nodes: ["g-1x0"], history: [pilotAd(1, REMOVED)] });
    both.after = (program) => program === "scontrol" && Object.assign(both, { pilots: [], nodes: [] });
    expect(await both.reasons()).toEqual([]);
  });

  test("a node that appears after the queue was read is no orphan", async () => {
    const both = site({ nodes: ["g-1x0"], history: [pilotAd(1, REMOVED), pilotAd(2, REMOVED)] });
    both.after = (program) => program === "condor_q" && Object.assign(both, { nodes: ["g-2x0"] });
    expect(await both.reasons()).toEqual([]);
  });

  test.each(["scontrol", "squeue", "condor_q", "condor_status", "condor_history"])(
    "nothing is decided without %s",
    async (broken) => {
      const both = Object.assign(site({ pilots: [pilotAd(1, IDLE)] }), { broken });
      await expect(both.moves()).rejects.toThrow(/broken/);
    },
  );

  test("a later Poolkeeper's pilot counts against the caps, and neither it nor its node is touched", async () => {
    const both = site({
      pilots: [pilotAd(1, RUNNING, { PoolkeeperTagVersion: 2 })],
      nodes: ["g-1x0"],
      caps: { pilots: 1, cores: 9 },
    });
    expect(await both.reasons()).toEqual([]);
    await expect(planLaunch(both.guest, ORDER)).rejects.toThrow(/cap/);
    expect((await planRetire(both.guest, ["1.0", "g-1x0"])).steps).toEqual([]);
  });
});

describe("acting", () => {
  test.each([
    ["has started", IDLE, { pilots: [pilotAd(1, RUNNING)] }],
    ["has got a node", RUNNING, { nodes: ["g-1x0"] }],
  ])("a pilot that %s since the plan is not withdrawn", async (_, status, change) => {
    const both = site({ pilots: [pilotAd(1, status)] });
    const [move] = await both.moves();
    expect((await move.plan()).steps[0].calls[0].args.at(-1)).toMatch(
      new RegExp(`Owner =\\?= "pilot".*JobStatus == ${status}`),
    );
    Object.assign(both, change);
    expect((await move.plan()).steps).toEqual([]);
  });

  test("a launch that waited for an answer does not pass a cap that was reached meanwhile", async () => {
    const both = site({ caps: { pilots: 1, cores: 9 } });
    const plan = await planLaunch(both.guest, ORDER);
    both.pilots = [pilotAd(1, IDLE)];
    expect(await carryOut(plan)).toMatchObject([
      { result: "failed", message: expect.stringMatching(/the cap of 1 pilot/) },
    ]);
    expect(both.changes).toEqual([]);
  });

  test("a size that no machine has is refused", async () => {
    await expect(planLaunch(site({}).guest, { ...ORDER, cores: 9 })).rejects.toThrow(
      /No machine that accepts pilots has 9 cores/,
    );
  });

  test("the site's own node is never retired", async () => {
    const { refusals } = await planRetire(site({ nodes: ["node7"] }).guest, ["node7"]);
    expect(refusals).toMatchObject([{ message: "node7 is no pilot's node, so it is left alone." }]);
  });

  test("a drain that exits 0 and changes nothing has failed", async () => {
    const [move] = await site({ pilots: [pilotAd(1, RUNNING)], nodes: ["g-1x0"] }).moves();
    expect(await carryOut(await move.plan())).toMatchObject([
      { result: "failed", message: expect.stringMatching(/not draining/) },
    ]);
  });
});
