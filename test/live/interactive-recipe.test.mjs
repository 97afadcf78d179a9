// The recipe `notebooks`, followed on a running pool that has HTCondor's own pace and the shared port.
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { submitBatch } from "../lab/jobs.mjs";
import { startNotebookLab } from "../lab/notebooks.mjs";
import { READ_RECIPE_FILES } from "../lab/product.mjs";
import { waitFor } from "../lab/wait.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { userWith } from "./pool-user.mjs";

const [MAIN, DEDICATED] = ["node1.lab.test", "NOTEBOOK_NEGOTIATOR@node1.lab.test"];
const SECOND = "NOTEBOOK_STARTD@node1.lab.test";
const SIZE = { cores: 2, memoryMiB: 2048 };
const SOON = { timeout: 60_000, interval: 250 };
/** Two static slots of fixed sizes, which no smaller machine could hold. */
const OWN_LAYOUT = [
  ...["NUM_CPUS = 2", "SLOT_TYPE_1 = cpus=1, memory=8192", "SLOT_TYPE_1_PARTITIONABLE = false"],
  "NUM_SLOTS_TYPE_1 = 2",
];

const TWO_TYPES = [
  ...["SLOT_TYPE_1 = cpus=3, 50%", "NUM_SLOTS_TYPE_1 = 1", "SLOT_TYPE_2 = cpus=1, 50%", "NUM_SLOTS_TYPE_2 = 1"],
  'SLOT_TYPE_2_START = TARGET.Owner != "reader"',
];

let lab, starting;

async function start() {
  const site = ['START = TARGET.Owner =!= "pilot"', 'NEGOTIATOR_SLOT_CONSTRAINT = Machine == "node1.lab.test"'];
  const node = (...config) => ({ daemons: ["startd"], config: [READ_RECIPE_FILES, ...config] });
  lab = await startNotebookLab({
    config: [...OWN_LAYOUT, ...site, "USE_SHARED_PORT = true", "NEGOTIATOR_CYCLE_DELAY = 1", "NEGOTIATOR_INTERVAL = 2"],
    hosts: { shrunk: node("MACHINE_RESOURCE_Widgets = 2"), whole: node(...TWO_TYPES) },
  });
  await lab.follow(lab.recipe({ reserve: "second-startd", ...SIZE, shrink: true, negotiator: "unchanged" }), [
    "shrunk",
  ]);
  await lab.follow(lab.recipe({ reserve: "whole-machines", negotiator: "unchanged" }), ["whole"]);
  await lab.fill(2);
  lab.earlierJobs = await lab.slots("JobId =!= undefined", "Name", "JobId");
  const answers = { reserve: "second-startd", ...SIZE, lend: true, negotiator: "dedicated", schedds: [MAIN] };
  await lab.follow(lab.recipe(answers));
}

beforeEach((context) => orSkip(context, (starting ??= start())));
afterAll(() => lab?.stop());

const notebook = (owner, state) => submitBatch(lab, { owner, state, submit: { "MY.IsNotebook": true } });
const jobsOf = async (owner, ...attributes) =>
  (await lab.output("condor_q", [owner, "-af", ...attributes])).split("\n").filter(Boolean);
const borrowers = () => lab.slots('NotebookSlot && RemoteUser == "bob@lab.test" && Activity == "Busy"', "JobId");

describe("a second startd that lends, with a dedicated negotiator", () => {
  test("leaves the machine's own slots and their jobs alone", async () => {
    const own = 'regexp("^slot.@node1", Name)';
    expect(lab.earlierJobs).toHaveLength(2);
    expect(await lab.slots(own, "Name", "JobId")).toEqual(lab.earlierJobs);
    expect(await lab.slots(own, "Cpus", "Memory")).toEqual(["1 8192", "1 8192"]);
  });

  test("batch jobs borrow the room, yield it to a notebook, and the site's START still holds", async () => {
    await expect.poll(borrowers, SOON).toHaveLength(2);
    const lent = await borrowers();

    await notebook("pilot", "idle");
    await waitFor("the notebook to run", await notebook("alice", "running"));
    // The lab gives other jobs an hour to retire.
    await expect.poll(borrowers, SOON).toHaveLength(1);
    await waitFor("a second notebook to run", await notebook("alice", "running"));
    expect((await jobsOf("alice", "RemoteHost")).sort()).toEqual([`notebook1@${SECOND}`, `notebook2@${SECOND}`]);
    const states = () => lab.output("condor_q", [...lent, "-af", "JobStatus", "NumJobStarts"]);
    await expect.poll(states, SOON).toBe("1 1\n1 1\n");
    await expect.poll(borrowers, SOON).toEqual([]);
    expect(await jobsOf("pilot", "NumJobStarts")).toEqual(["0"]);
    expect((await userWith(lab.env).run("log", `starter/notebook1@${SECOND}`)).stdout).toContain("execute-notebooks");
  });

  test("why blames no batch user for the wait of one notebook too many", async () => {
    await notebook("alice", "idle");
    const [, , id] = await jobsOf("alice", 'strcat(ClusterId, ".", ProcId)');
    const answer = async () => (await userWith(lab.env).run("why", id)).stdout;
    await expect.poll(answer, SOON).toContain("no match");
    expect((await answer()).replace(/\s+/g, " ")).toContain("of those that its negotiator serves, is busy");
  });

  test("users says what each negotiator serves, within the site's own constraint", async () => {
    const { stdout } = await userWith(lab.env).run("users");
    const site = '(Machine == "node1.lab.test")';
    expect(stdout).toContain(
      `${MAIN} serves slots where Machine == "node1.lab.test", and jobs where IsNotebook =!= true.`,
    );
    expect(stdout).toContain(`${DEDICATED} serves slots where ${site} && NotebookSlot =?= true, and jobs where Is`);
    const { value } = await userWith(lab.env).json("users");
    const alice = value.find(({ name, negotiator }) => name === "alice@lab.test" && negotiator === DEDICATED);
    expect(alice).toMatchObject({ coresInUse: 2, serves: expect.stringContaining("submitters where") });
  });

  // Without -name, condor_userprio changes whichever the collector lists first.
  test("a priority factor reaches the named negotiator alone, and none if none is named", async () => {
    const admin = userWith(lab.env);
    const factors = async () =>
      (await admin.json("users")).value.filter(({ name }) => name === "bob@lab.test").map(({ factor }) => factor);
    const set = (factor, ...more) => admin.run("priority-factor", factor, "bob@lab.test", "--yes", ...more);

    const unnamed = await set("7");
    expect(unnamed.status).toBe(1);
    expect(unnamed.stdout + unnamed.stderr).toContain(`Name one of: ${MAIN}, ${DEDICATED}`);
    expect(await factors()).toEqual([1000, 1000]);

    await set("50", "--negotiator", MAIN);
    expect(await factors()).toEqual([50, 1000]);
    const { stdout, stderr } = await set("70", "--negotiator", DEDICATED);
    expect(stdout + stderr).toContain(`only with the negotiator ${DEDICATED}, which serves slots where`);
    expect(await factors()).toEqual([50, 70]);
  });

  test("daemons, reconfig and drain tell the second daemons from the first", async () => {
    const admin = userWith(lab.env);
    const { value: daemons } = await admin.json("daemons");
    expect(
      daemons
        .filter(({ MyType }) => MyType === "Negotiator")
        .map(({ Name }) => Name)
        .sort(),
    ).toEqual([DEDICATED, MAIN]);
    const reconfig = await admin.json("reconfig", "--yes", `negotiator/${DEDICATED}`, `startd/${SECOND}`);
    expect(reconfig.value).toMatchObject([{ result: "done" }, { result: "done" }]);

    expect((await admin.run("drain", "--yes", SECOND)).status).toBe(0);
    const draining = () => lab.slots("Draining", "Name");
    await expect.poll(draining, SOON).toEqual([`notebook1@${SECOND}`, `notebook2@${SECOND}`]);
    expect((await admin.run("drain", "--cancel", "--yes", SECOND)).status).toBe(0);
  });

  test("the room is lent again when the notebooks have gone", async () => {
    await lab.output("condor_rm", ["alice"], { user: "alice" });
    await expect.poll(borrowers, SOON).toHaveLength(2);
  });

  test("a placeholder that passes for a notebook takes no lent slot, which could not be handed over", async () => {
    const sizes = [{ count: 1, memoryMiB: 512, diskMiB: 1 }];
    const attributes = { IsNotebook: "true" };
    const requirements = 'Machine == "node1.lab.test"';
    const settings = await lab.writeSettings({
      interactive: [{ name: "nb", account: "alice", sizes, attributes, requirements }],
    });
    const filled = await lab.poolkeeper(["placeholders", "fill", "--yes", "--settings", settings], { user: "alice" });
    expect(filled.status, filled.stderr).toBe(0);
    await expect.poll(() => jobsOf("alice", "JobStatus", "LastRejMatchTime > 0"), SOON).toEqual(["1 true"]);
    expect(await borrowers()).toHaveLength(2);
  });

  test("restart reaches one negotiator, and on does not take the other for it", async () => {
    const admin = userWith(lab.env);
    const starts = async () =>
      (await lab.output("condor_status", ["-negotiator", "-af", "Name", "DaemonStartTime"])).trim().split("\n").sort();
    const [dedicated, main] = await starts();
    expect((await admin.run("restart", "--yes", `negotiator/${DEDICATED}`)).status).toBe(0);
    await expect.poll(starts, SOON).toEqual([expect.not.stringContaining(dedicated), main]);

    await lab.output("condor_off", ["-daemon", "NOTEBOOK_NEGOTIATOR"], { user: "root" });
    await expect.poll(starts, SOON).toEqual([main]);
    const { value } = await admin.json("on", "--yes", `negotiator/${DEDICATED}`);
    expect(value).toMatchObject([{ result: "failed", message: expect.stringContaining("condor_on -daemon ENTRY") }]);
    await lab.output("condor_on", ["-daemon", "NOTEBOOK_NEGOTIATOR"], { user: "root" });
    await expect.poll(starts, SOON).toHaveLength(2);
  });
});

test("a first startd that shrinks gives up just what the second has, and keeps its other resources", async () => {
  const slots = () => lab.slots('Machine == "shrunk.lab.test"', "NotebookSlot", "Cpus", "Memory", "Widgets");
  await expect.poll(slots, SOON).toEqual(["false 2 2048 2", "true 2 2048 0"]);
});

test("a whole machine is reserved with its slots as they were, even one with a START of its own", async () => {
  const slots = () => lab.slots('Machine == "whole.lab.test"', "NotebookSlot", "Cpus", "unparse(Start)");
  await expect
    .poll(slots, SOON)
    .toEqual([
      expect.stringMatching(/^true 1 .*"reader".*TARGET.IsNotebook is true/),
      expect.stringMatching(/^true 3 .*TARGET.IsNotebook is true/),
    ]);
});

describe("the file for the same startd, as HTCondor reads it", () => {
  const MACHINE = ["NUM_CPUS = 8", "MEMORY = 16384"];
  async function read(site) {
    const [{ text }] = lab.recipe(SIZE).files;
    const script = 'file=$(mktemp); cat >"$file"; CONDOR_CONFIG=$file /usr/bin/condor_config_val "$@"';
    const knobs = ["NOTEBOOK_SLOTS_REFUSED", "NUM_SLOTS_TYPE_9", "SLOT_TYPE_1"];
    const input = [...MACHINE, ...site, text].join("\n");
    return (await lab.run("sh", ["-c", script, "-", ...knobs], { input })).stdout;
  }

  test.each([
    ["the default layout", []],
    ["one partitionable slot", ["use feature:PartitionableSlot"]],
    ["detected memory", ["MEMORY =", "DETECTED_MEMORY = 9000"]],
  ])("splits %s", async (_, site) => {
    expect(await read(site)).toMatch(/^1\nauto\n$/m);
  });

  test.each([
    ["static slots", ["use feature:StaticSlots"], "layout of its own"],
    ["a number of slots", ["NUM_SLOTS = 4"], "layout of its own"],
    ["a part of the machine", ["use feature:PartitionableSlot(1, 50%)"], "layout of its own"],
    ["quotes in the shares", ["NUM_SLOTS_TYPE_1 = 1", 'SLOT_TYPE_1 = GPUs=1:DeviceName=="x"'], "layout of its own"],
    ["a second type", ["use feature:PartitionableSlot", "NUM_SLOTS_TYPE_2 = 1"], "layout of its own"],
    ["its type in use", ["NUM_SLOTS_TYPE_9 = 3"], "--slot-type"],
    ["too few cores", ["NUM_CPUS = 1 + 1"], "Reserve less"],
    ["too little memory", ["RESERVED_MEMORY = 15000"], "Reserve less"],
  ])("leaves alone a machine with %s", async (_, site, reason) => {
    const values = await read(site);
    expect(values).toContain(reason);
    expect(values).not.toMatch(/^(1|auto)$/m);
  });

  test("stops the admin at the first step, on a machine that it does not suit", async () => {
    await expect(lab.follow(lab.recipe({ ...SIZE, negotiator: "unchanged" }))).rejects.toThrow("layout of its own");
  });
});
