import { expect, test } from "vitest";
import { removalReason } from "../../../../server/src/provision/removal-reason";
import { judgePast } from "../../../../server/src/provision/slurm/past";
import { adsOf, NOW } from "../../pools/planner/pool";
import { pilot, settingsWith } from "./guest";

const gone = (ClusterId, more) => ({
  ClusterId,
  ProcId: 0,
  JobStatus: 3,
  NumJobStarts: 1,
  EnteredCurrentStatus: NOW - 10,
  ...more,
});
const exited = (cluster, ExitCode, more = {}) => gone(cluster, { JobStatus: 4, ExitCode, ...more });
const removed = (cluster, failed) =>
  gone(cluster, { NumJobStarts: 0, RemoveReason: `${removalReason("It was\nheld.", failed)} (by user pilot)` });
const judge = (history, { broken = [], ...present } = {}) =>
  judgePast(settingsWith(), adsOf(history), broken, { now: NOW, nodes: [], pilots: [], ...present });

test("pilots that were removed for failing bring a back-off, and needless ones do not", () => {
  expect(judge([removed(1, true), removed(2, true)])).toMatchObject({
    backOffUntil: NOW + 50,
    ended: [],
    notes: [{ message: expect.stringMatching(/It was held\.$/) }],
  });
  expect(judge([removed(1, false), removed(2, false)])).toMatchObject({
    backOffUntil: undefined,
    ended: { length: 2 },
  });
});

test("a new pilot that serves a node ends the back-off, and an old one that retires does not", () => {
  const failures = [exited(2, 69), exited(3, 69)];
  const pilots = [pilot("4.0", 1, { state: "running", startedAt: NOW - 5 })];
  expect(judge(failures, { pilots }).backOffUntil).toBeDefined();
  expect(judge(failures, { pilots, nodes: [{ name: "g-4x0", states: ["IDLE"] }] }).backOffUntil).toBeUndefined();
  const old = exited(1, 0, { JobCurrentStartDate: NOW - 9000, EnteredCurrentStatus: NOW - 1 });
  expect(judge([old, ...failures]).backOffUntil).toBeDefined();
});

test("a job that died with its pilot is reported, and one that failed or was cancelled by itself is not", () => {
  const job = (id, state, ago, node = "g-1x0") => ({
    id,
    name: "x",
    user: "bob",
    state,
    nodes: [node],
    endedAt: NOW - ago,
  });
  const broken = [
    job("1", "FAILED", 11),
    job("2", "FAILED", 200),
    job("3", "CANCELLED", 11),
    job("4", "FAILED", 11, "g-2x0"),
    job("5", "NODE_FAIL", 0, "g-3x0"),
  ];
  const { notes } = judge([gone(1, {}), exited(2, 0)], { broken });
  expect(notes.map(({ message }) => /job (\d+).* when (.*), and/.exec(message).slice(1))).toEqual([
    ["1", "pilot 1.0 was killed"],
    ["5", "it lost a node among g-3x0"],
  ]);
});
