import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { loadPools } from "../../server/src/pools/pool.ts";
import { readKnobs } from "../../server/src/pools/running-config.ts";
import { startLab } from "../lab/index.mjs";
import { waitFor } from "../lab/wait.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { ensureReferenceTools } from "../setup/reference.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { userWith } from "./pool-user.mjs";

const PATIENTLY = { timeout: 120_000, interval: 500 };
const TYPES = ["master", "collector", "negotiator", "schedd", "startd"];
const config = [
  ...["use POLICY : Hold_If_Memory_Exceeded", "use POLICY : Limit_Job_Runtimes(7200)"],
  ...['Rack = "r7"', "STARTD_ATTRS = $(STARTD_ATTRS) Rack", "SITE_PASSWORD = old-hush"],
  ...["SITE_SHARE = $INT(DETECTED_MEMORY) on $(FULL_HOSTNAME) in $(CONFIG_ROOT)", "SITE_LUCK = $RANDOM_INTEGER(1,999)"],
  ...["SITE_WHO = anyone", "SCHEDD.SITE_WHO = the $(SUBSYSTEM)", "SITE_PATH = $ENV(PATH)"],
  ...["if version >= 25.0", "SITE_AGE = new", "else", "SITE_AGE = old", "endif"],
  ...["SITE_LINES @=end", "  one $(SITE_WHO)", "", "    two", "@end"],
  ...["NEGOTIATOR_ARGS = -local-name FAST", "FAST.SITE_WHO = $(LOCALNAME)"],
  ...["ENABLE_RUNTIME_CONFIG = true", "SETTABLE_ATTRS_ADMINISTRATOR = SITE_*", "SETTABLE_ATTRS_CONFIG = SITE_*"],
];

let lab, root, startd;
beforeAll(async () => {
  // On loopback, where tools from outside the lab can reach it.
  lab = await startLab("pool", { mode: "loopback", jobs: false, config });
  root = (await lab.output("printenv", ["CONDOR_CONFIG"])).trim();
  startd = `startd/${lab.machine}`;
});
beforeEach(() => waitFor("every daemon to be listed", () => lab.isComplete()));
afterAll(() => lab?.stop());

const copyWith = (lines = "") =>
  join(temporaryFolder({ condor_config: `${readFileSync(root, "utf8")}\n${lines}\n` }), "condor_config");
const everyDaemon = () => TYPES.map((type) => `${type}/${lab.machine}`);
/** The lab gives its daemons their tokens' folder through the environment. */
const listed = ({ differences }) => differences?.filter(({ kind }) => kind !== "outside");
const driftOf = async (user, file, target = startd) => (await user.json("drift", "--file", file, target)).value[0];

/** Changes the daemons' own file, and takes that back when the test ends. */
function editInstalled(lines) {
  const before = readFileSync(root, "utf8");
  appendFileSync(root, `\n${lines}\n`);
  const user = userWith(lab.env);
  onTestFinished(async () => {
    writeFileSync(root, before);
    await lab.output("condor_reconfig", ["-daemon", "startd"]);
    await expect.poll(async () => listed(await driftOf(user, root)), PATIENTLY).toEqual([]);
  }, 180_000);
  return user;
}

test("no daemon has drifted from its own tree, or from a copy of it", async () => {
  for (const file of [root, copyWith()]) {
    const { status, value } = await userWith(lab.env).json("drift", "--file", file, ...everyDaemon());
    expect(value.map(listed)).toEqual(TYPES.map(() => []));
    expect(status).toBe(0);
  }
});

test("the tools of 25.7.2 find the same edits, and no secret is printed", async (context) => {
  const PATH = join(await orSkip(context, ensureReferenceTools()), "bin");
  // They run as this account, and take only a token that it owns.
  const tokens = temporaryFolder();
  writeFileSync(join(tokens, "admin"), await lab.output("sh", ["-c", 'cat "$_CONDOR_SEC_TOKEN_DIRECTORY"/*']), {
    mode: 0o600,
  });
  const newer = { PATH, CONDOR_CONFIG: root, _CONDOR_SEC_TOKEN_DIRECTORY: tokens };
  const file = copyWith("SITE_WHO = nobody\nSITE_PASSWORD = new-hush");

  for (const env of [lab.env, { ...newer, _CONDOR_SEC_TOKEN_SYSTEM_DIRECTORY: tokens }]) {
    const { status, stdout, value } = await userWith(env).json(
      "drift",
      "--file",
      file,
      startd,
      `schedd/${lab.machine}`,
    );
    expect(value.map((drift) => listed(drift).map(({ name }) => name))).toEqual([
      ["SITE_LINES", "SITE_PASSWORD", "SITE_WHO"],
      ["SITE_PASSWORD"],
    ]);
    expect(status).toBe(1);
    expect(stdout).not.toContain("hush");

    const knobs = await readKnobs(loadPools(undefined, env)[0].access, startd, ["site_lines", "SITE_NONE"]);
    expect([...knobs]).toMatchObject([["site_lines", { value: "one anyone\ntwo", raw: "one $(SITE_WHO)\ntwo" }]]);
  }
});

test("an edit shows until the daemon is reconfigured", async () => {
  const user = editInstalled('Rack = "r8"');
  const { status, stdout } = await user.run("drift", "--file", root, startd);
  expect(stdout).toMatch(/Needs a reconfig\.\n-# From .*, line \d+\n-Rack = "r7"\n\+# From .*\n\+Rack = "r8"/);
  expect(status).toBe(1);

  await lab.output("condor_reconfig", ["-daemon", "startd"]);
  await expect.poll(async () => (await user.run("drift", "--file", root, startd)).status, PATIENTLY).toBe(0);
  await expect.poll(() => lab.output("condor_status", ["-af", "Rack"]), PATIENTLY).toContain("r8");
});

test("what is said to need a restart is reported after a reconfig, and takes effect only with a restart", async () => {
  const offered = async () =>
    (await lab.output("condor_status", ["-af", "Rack", "TotalSlotCpus", "TotalSlotMemory"])).trim();
  const [, cpus, memory] = (await offered()).split(" ");
  const user = editInstalled('NUM_CPUS = 6\nMEMORY = 6144\nRack = "r9"');
  expect(listed(await driftOf(user, root))).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ name: "MEMORY", needs: "restart" }),
      expect.objectContaining({ name: "NUM_CPUS", needs: "restart" }),
      expect.objectContaining({ name: "Rack", needs: "reconfig" }),
    ]),
  );

  // Times are in whole seconds, so a reconfig in the daemon's first second does not show.
  const reconfigured = async () => {
    await lab.output("condor_reconfig", ["-daemon", "startd"]);
    return driftOf(user, root);
  };
  await expect
    .poll(reconfigured, PATIENTLY)
    .toMatchObject({ drifted: false, unconfirmed: expect.arrayContaining(["MEMORY", "NUM_CPUS"]) });
  await expect.poll(offered, PATIENTLY).toBe(`r9 ${cpus} ${memory}`);

  await lab.output("condor_restart", ["-daemon", "startd"]);
  await expect.poll(offered, PATIENTLY).toMatch(/^r9 6(\.0)? 6144$/);
});

test("a value that was set at run time is shown as such", async () => {
  const user = editInstalled("");
  onTestFinished(() => lab.output("condor_config_val", ["-startd", "-runset", "SITE_AGE"]));
  await lab.output("condor_config_val", ["-startd", "-rset", "SITE_AGE = ancient"]);
  await lab.output("condor_reconfig", ["-daemon", "startd"]);
  await expect
    .poll(async () => listed(await driftOf(user, root)), PATIENTLY)
    .toMatchObject([{ name: "SITE_AGE", kind: "overridden", running: { value: "ancient" }, tree: { value: "old" } }]);
});

test("what the daemon has from a command, or from a file that the tree lacks, is shown with its origin", async () => {
  const without = copyWith();
  const user = editInstalled("include command : /bin/echo SITE_FROM = afar");
  await lab.output("condor_reconfig", ["-daemon", "startd"]);
  const running = { value: "afar", origin: expect.stringContaining("/bin/echo") };
  const found = (kind) => expect.arrayContaining([expect.objectContaining({ name: "SITE_FROM", kind, running })]);
  await expect
    .poll(() => driftOf(user, root), PATIENTLY)
    .toMatchObject({ drifted: false, differences: found("outside") });
  expect(await driftOf(user, without)).toMatchObject({ drifted: true, differences: found("changed") });
});

test("a daemon with a local name is compared under that name", async () => {
  const file = copyWith("FAST.SITE_WHO = you\nNEGOTIATOR.SITE_WHO = all");
  expect(listed(await driftOf(userWith(lab.env), file, `negotiator/${lab.machine}`))).toMatchObject([
    { name: "SITE_LINES" },
    { name: "SITE_WHO", running: { value: "FAST" }, tree: { value: "you" } },
  ]);
});

test("a daemon that hangs, or is not there, is a failure and not an empty configuration", async () => {
  await lab.signal("negotiator", "SIGSTOP");
  onTestFinished(() => lab.signal("negotiator", "SIGCONT"));
  const user = userWith(lab.env, [{ name: "lab", deadline: 3 }]);
  const { status, value } = await user.json("drift", "--file", root, `negotiator/${lab.machine}`, "startd/none");
  expect(value).toEqual([
    { target: `negotiator/${lab.machine}`, error: expect.stringContaining("No answer from") },
    { target: "startd/none", error: expect.any(String) },
  ]);
  expect(status).toBe(1);
});

test("the pool's own attributes are listed with their values", async () => {
  const user = userWith(lab.env);
  await expect
    .poll(async () => (await user.json("attributes", "rack")).value, PATIENTLY)
    .toEqual([{ name: "Rack", in: "slot", ads: 1, of: 1, values: [{ text: '"r7"', ads: 1 }] }]);
  expect(await user.run("attributes", "Shelf")).toMatchObject({ status: 1, stderr: expect.stringContaining("Shelf") });
});
