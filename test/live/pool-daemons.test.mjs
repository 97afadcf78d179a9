import { afterAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { startLab } from "../lab/index.mjs";
import { submitBatch } from "../lab/jobs.mjs";
import { waitFor } from "../lab/wait.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { userWith } from "./pool-user.mjs";

const [MANAGER, WORKER] = ["manager.lab.test", "worker.lab.test"];
// Named unlike its master, so that `condor_off -peaceful -name` would not find it.
const MACHINE = `exec@${WORKER}`;
const [STARTD, SCHEDD, NEGOTIATOR] = [`startd/${MACHINE}`, `schedd/${MANAGER}`, `negotiator/${MANAGER}`];
const SOON = { timeout: 90_000, interval: 500 };

let lab, starting;
async function start() {
  const manager = { daemons: ["collector", "negotiator", "schedd"], sshd: true };
  // With no retirement time, any stop but a peaceful one evicts at once.
  const worker = { daemons: ["startd"], config: ["STARTD_NAME = exec", "MAXJOBRETIREMENTTIME = 0"] };
  lab = await startLab({ hosts: { manager, worker } }, { config: ["MASTER_BACKOFF_CONSTANT = 1"] });
  // HTCondor's own pace: reading back must not rest on the lab's frequent updates.
  await configure("worker", "UPDATE_INTERVAL = 300\nMASTER_UPDATE_INTERVAL = 300");
  await lab.output("condor_reconfig", [], { host: "worker" });
  await runJob();
  await endJobs();
}
beforeEach(async (context) => {
  await orSkip(context, (starting ??= start()));
  await waitFor("every daemon to be on", () => lab.isComplete());
});
afterAll(() => lab?.stop());

const asRoot = (host, script, input) => lab.output("sh", ["-c", script], { host, user: "root", input });
const configure = (host, lines) => asRoot(host, 'cat >> "$CONDOR_CONFIG"', `${lines}\n`);
const runJob = async () => waitFor("the job to run", await submitBatch(lab, { owner: "alice", state: "running" }));
const jobs = () =>
  lab.output("condor_q", ["-allusers", "-constraint", "JobStatus != 3", "-af", "JobStatus", "NumShadowStarts"]);
const startsOf = (daemon) => lab.log(daemon).split("STARTING UP").length - 1;
const exitsOf = (daemon) => lab.log(daemon).split("EXITING WITH STATUS 0").length - 1;
const factors = () => lab.output("condor_userprio", ["-negotiator", "-allusers", "-af", "Name", "PriorityFactor"]);

async function endJobs() {
  await lab.output("condor_rm", ["alice"], { user: "alice" });
  const busySlots = () => lab.output("condor_status", ["-constraint", "JobId =!= undefined", "-af", "Name"]);
  await waitFor("the slots to be free", async () => (await busySlots()) === "");
}

const act = async (user, ...args) => (await user.json(...args, "--yes")).value;
/** A daemon that has logged its exit still answers for a moment, and until then the plan refuses. */
async function turnOn(user, target) {
  await expect.poll(() => act(user, "on", "--dry-run", target), SOON).toMatchObject([{ result: "planned" }]);
  return act(user, "on", target);
}
const outcome = (result, message) => [{ result, message: expect.stringMatching(message) }];
const [done, failed] = [(message) => outcome("done", message), (message) => outcome("failed", message)];

describe("off and on", () => {
  test("a startd waits for its job, cannot be turned on meanwhile, and then can", async () => {
    const admin = userWith(lab.env);
    await runJob();
    const exits = exitsOf("startd");
    const { value, stderr } = await admin.json("off", "--yes", "--daemon", "startd", MACHINE);
    expect(stderr).toMatch(/1 startd will first wait for 1 running job[^]*no time limit/);
    expect(value).toMatchObject([{ target: STARTD, ...done(/is stopping, and waits/)[0] }]);
    expect(
      lab
        .log("startd")
        .match(/Performing \w+ shutdown/g)
        .at(-1),
    ).toContain("peaceful");
    expect(await act(admin, "on", STARTD)).toMatchObject(failed(/still stopping/));
    expect(await act(admin, "restart", STARTD)).toMatchObject(failed(/already stopping/));
    expect(await jobs()).toBe("2 1\n");

    await endJobs();
    await expect.poll(() => exitsOf("startd"), SOON).toBe(exits + 1);
    expect((await admin.run("log", STARTD)).stdout).toContain("EXITING WITH STATUS 0");
    expect(await turnOn(admin, STARTD)).toMatchObject(done(/is on/));
    expect(await act(admin, "on", STARTD)).toMatchObject(failed(/already on/));
  });

  test("a bare name stops what is under the master, and not the master, over ssh", async () => {
    const admin = userWith(await lab.laptop("admin"), [{ name: "far", ssh: MANAGER }]);
    // In its first moments a startd is listed, but cannot yet be told that a stop is peaceful. `off` refuses then.
    const itsAds = `MyType == "Machine" && Name == "slot1@${MACHINE}" || MyType == "StartD" && Name == "${MACHINE}"`;
    await waitFor("the startd to take commands", async () => {
      const { stdout } = await lab.run("condor_off", ["-peaceful", "-constraint", itsAds]);
      return stdout.match(/^Sent "Set-Peaceful-Shutdown"/gm)?.length === 1;
    });
    const [starts, exits] = [startsOf("startd"), exitsOf("startd")];
    expect(await act(admin, "off", WORKER)).toMatchObject([{ target: `master/${WORKER}`, result: "done" }]);
    await expect.poll(() => exitsOf("startd"), SOON).toBe(exits + 1);
    expect(await turnOn(admin, WORKER)).toMatchObject(done(/The startd exec@\S+ is on/));
    expect(startsOf("startd")).toBe(starts + 1);
    expect(lab.log("master", { host: "worker" })).not.toContain("EXITING");
  });

  test("a schedd waits for its job, and a negotiator goes at once", async () => {
    const admin = userWith(lab.env);
    await runJob();
    const exits = exitsOf("schedd");
    expect(await act(admin, "off", SCHEDD, NEGOTIATOR)).toMatchObject([...done(/is stopping/), ...done(/is off/)]);
    expect(await act(admin, "on", SCHEDD)).toMatchObject(failed(/still stopping/));
    expect((await admin.run("users")).stderr).toContain("lists no negotiator");
    expect(await jobs()).toBe("2 1\n");

    await endJobs();
    await expect.poll(() => exitsOf("schedd"), SOON).toBe(exits + 1);
    expect(await turnOn(admin, MANAGER)).toMatchObject(done(/schedd \S+ is on.*negotiator \S+ is on/));
  });

  test("what could not be undone, or does not exist, is refused", async () => {
    const admin = userWith(lab.env);
    expect(await act(admin, "off", `collector/${MANAGER}`)).toMatchObject(failed(/could not be turned on again/));
    expect(await act(admin, "off", MANAGER)).toMatchObject(failed(`name the others: ${SCHEDD}, ${NEGOTIATOR}`));
    expect(await act(admin, "off", `nosuch/${MANAGER}`)).toMatchObject(failed(/no type of daemon/));
    expect(await act(admin, "on", `schedd/${WORKER}`)).toMatchObject(failed(/has no schedd. Add it to DAEMON_LIST/));
    expect(admin.actionLog()).toEqual([]);
  });
});

describe("restart", () => {
  test("a daemon that is named beside its master gets one command", async () => {
    const { value } = await userWith(lab.env).json("restart", "--dry-run", WORKER, STARTD);
    expect(value).toMatchObject([
      { target: `master/${WORKER}`, commands: [expect.stringContaining("condor_restart")] },
    ]);
  });

  test("a busy startd keeps its job, and comes back after it", async () => {
    await runJob();
    const starts = startsOf("startd");
    expect(await act(userWith(lab.env), "restart", STARTD)).toMatchObject(done(/restarts once its jobs have ended/));
    expect([await jobs(), startsOf("startd")]).toEqual(["2 1\n", starts]);
    await endJobs();
    await expect.poll(() => startsOf("startd"), SOON).toBe(starts + 1);
  });
});

describe("reconfig", () => {
  test("each daemon under a master has the new value", async () => {
    const knob = (type) => lab.output("condor_config_val", [`-${type}`, "LAB_COLOUR"]);
    await configure("manager", "LAB_COLOUR = green");
    const admin = userWith(lab.env);
    expect(await act(admin, "reconfig", SCHEDD)).toMatchObject(
      done(/^The schedd \S+ has read its configuration again.$/),
    );
    expect([await knob("schedd"), await knob("negotiator")]).toEqual([
      "green\n",
      expect.stringMatching(/^Not defined/),
    ]);

    expect(await act(admin, "reconfig", MANAGER, WORKER)).toMatchObject([...done(/collector/), ...done(/startd/)]);
    for (const type of ["master", "negotiator", "collector"]) expect(await knob(type)).toBe("green\n");
  });

  test("a daemon that DAEMON_LIST has lost has not died", async () => {
    await configure("manager", "DAEMON_LIST = MASTER COLLECTOR SCHEDD");
    const result = await act(userWith(lab.env), "reconfig", MANAGER);
    await configure("manager", "DAEMON_LIST = MASTER COLLECTOR NEGOTIATOR SCHEDD");
    await lab.output("condor_reconfig", [], { host: "manager" });
    expect(result).toMatchObject([{ result: "done" }]);
  });

  test("a daemon that dies of its new configuration is a failure, and its log says why", async () => {
    const admin = userWith(lab.env);
    await configure("worker", "START = (1 +");
    const result = await act(admin, "reconfig", WORKER);
    const { stdout } = await admin.run("log", STARTD);
    const starts = startsOf("startd");
    await configure("worker", "START = true");
    await lab.output("condor_on", ["-startd"], { host: "worker" });
    await waitFor("the startd to be back", async () => {
      return startsOf("startd") > starts && (await lab.run("condor_status", ["-direct", MACHINE])).status === 0;
    });
    expect(result).toMatchObject(failed(/the startd \S+ no longer answers/));
    expect(stdout).toMatch(/ERROR.*START/);
  });
});

describe("users", () => {
  test("a factor reaches the negotiator, and a misspelt user is not made", async () => {
    const admin = userWith(lab.env);
    const outcomes = await act(admin, "priority-factor", "1234.5678", "alice@lab.test", "alcie@lab.test", "alice");
    expect(outcomes).toMatchObject([
      ...done(/1234.5678/),
      ...failed(/no user/),
      ...failed(/Did you mean alice@lab.test/),
    ]);
    expect(await factors()).toMatch(/alice@lab.test 1234.56/);
    expect(await factors()).not.toContain("alcie");

    await runJob();
    onTestFinished(endJobs);
    const alice = { name: "alice@lab.test", negotiator: MANAGER, factor: 1234.5678, coresInUse: 1 };
    await expect.poll(async () => (await admin.json("users")).value, SOON).toMatchObject([alice]);
  });
});

describe("logs", () => {
  test("each type has its own, on a read-only pool too", async () => {
    const reader = userWith(lab.env, [{ name: "partner", readOnly: true }]);
    const targets = [WORKER, STARTD, SCHEDD, NEGOTIATOR, `collector/${MANAGER}`, `shadow/${MANAGER}`];
    for (const target of [...targets, `starter/slot1_1@${MACHINE}`]) {
      const type = target.includes("/") ? target.split("/")[0] : "master";
      expect((await reader.run("log", target)).stdout).toContain(`(CONDOR_${type.toUpperCase()}) STARTING UP`);
    }
    expect((await reader.run("log", `starter/slot9@${MACHINE}`)).stderr).toContain("There is no STARTER.slot9 log");
  });

  test("a long one is cut at a line, and says so", async () => {
    await asRoot("worker", 'seq 1000000 1300000 > "$(condor_config_val STARTER_LOG).slot8"');
    const { stdout } = await userWith(lab.env).run("log", `starter/slot8@${MACHINE}`);
    expect(stdout.slice(0, 100)).toMatch(/^\[This is the last 1 MiB of 2.3 MiB.*\n1\d{6}\n/);
    expect([stdout.endsWith("\n1300000\n"), stdout.length < 1_100_000]).toEqual([true, true]);
  });
});

describe("who may not", () => {
  const CHANGES = [
    ["off", STARTD],
    ["off", NEGOTIATOR],
    ["restart", SCHEDD],
    ["reconfig", WORKER],
    ["priority-factor", "7", "alice@lab.test"],
    ["drain", "--fast", MACHINE],
  ];
  const state = async () => [await factors(), ...["startd", "schedd", "negotiator"].map(exitsOf)];

  test.each([
    ["a user who is no administrator", () => userWith(lab.envFor("alice")), /ADMINISTRATOR rights/],
    ["a read-only pool", () => userWith(lab.env, [{ name: "partner", readOnly: true }]), /read-only/],
  ])("%s changes nothing", async (_, makeUser, cause) => {
    const [user, before] = [makeUser(), await state()];
    for (const change of CHANGES) expect(await act(user, ...change), change.join(" ")).toMatchObject(failed(cause));
    expect(await state()).toEqual(before);

    await lab.stopDaemon("negotiator");
    onTestFinished(() => lab.startDaemon("negotiator"));
    expect(await act(user, "on", NEGOTIATOR)).toMatchObject(failed(cause));

    await lab.output("condor_drain", [`slot1@${MACHINE}`]);
    onTestFinished(() => lab.output("condor_drain", ["-cancel", `slot1@${MACHINE}`]));
    expect(await act(user, "drain", "--escalate", "--fast", MACHINE)).toMatchObject(failed(cause));
    expect(await act(user, "drain", "--cancel", MACHINE)).toMatchObject(failed(cause));
  });

  test("a log is not for everyone", async () => {
    const refusal = { status: 1, stdout: "", stderr: expect.stringMatching(/ADMINISTRATOR rights/) };
    expect(await userWith(lab.envFor("alice")).run("log", STARTD)).toMatchObject(refusal);
  });
});

describe.each([
  ["locally", async () => userWith(lab.env)],
  ["over ssh", async () => userWith(await lab.laptop("admin"), [{ name: "far", ssh: MANAGER }])],
])("awkward text, %s", (_, makeUser) => {
  const TEXT = `-it's "q" $(id) \`id\` [a](command:b) é \\`;
  const reasonAtStartd = async () => {
    const [address] = (await lab.output("condor_status", ["-af", "MyAddress"])).split("\n");
    return (await lab.output("condor_status", ["-direct", address, "-af", "DrainReason"])).split("\n")[0];
  };
  beforeEach(() => () => lab.output("condor_drain", ["-cancel", `slot1@${MACHINE}`]));

  test("a reason arrives as typed, and is kept by an escalation", async () => {
    const admin = await makeUser();
    expect(await act(admin, "drain", `--reason=${TEXT}`, MACHINE)).toMatchObject(done(/is draining/));
    expect(await reasonAtStartd()).toBe(TEXT);
    expect(await act(admin, "drain", "--escalate", "--quick", MACHINE)).toMatchObject(done(/quick drain/));
    expect(await reasonAtStartd()).toBe(TEXT);
    expect((await admin.run("drain", "--cancel", "--yes", MACHINE)).stderr).toContain(`was "${TEXT}"`);
  });

  test("a reason that would not arrive as typed is refused", async () => {
    const admin = await makeUser();
    expect(await act(admin, "drain", "--reason", "two\nlines", MACHINE)).toMatchObject(failed(/line break/));
    // What Node makes of an argument with a stray byte.
    expect(await act(admin, "drain", "--reason", "caf\uFFFD", MACHINE)).toMatchObject(failed(/not valid UTF-8/));
    expect(await reasonAtStartd()).toBe("undefined");
  });

  test("someone else's reason with a line break or a stray byte does not stop a cancellation", async () => {
    const admin = await makeUser();
    await lab.output("sh", ["-c", `condor_drain -reason "$(printf 'two\\nlines caf\\351')" slot1@${MACHINE}`]);
    expect(await act(admin, "drain", "--escalate", "--fast", MACHINE)).toMatchObject(failed(/cannot be kept/));
    expect(await act(admin, "drain", "--cancel", MACHINE)).toMatchObject(done(/no longer draining/));
  });

  test("names match nothing, and come back as typed", async () => {
    const admin = await makeUser();
    const names = [TEXT, 'x" || true || "', "two\nlines", "caf\uFFFD"];
    const refusals = names.map((target) => ({ target, result: "failed", message: expect.stringContaining(target) }));
    for (const command of [["drain"], ["off"], ["on"], ["restart"], ["reconfig"], ["priority-factor", "7"]]) {
      const { stdout } = await admin.run(...command, "--yes", "--format", "json", "--", ...names);
      expect(JSON.parse(stdout), command[0]).toMatchObject(refusals);
    }
    expect((await admin.run("log", "--", TEXT)).stderr).toContain(TEXT);
  });
});
