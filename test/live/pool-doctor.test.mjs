import { copyFileSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { startLab } from "../lab/index.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { ensureReferenceTools } from "../setup/reference.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { userWith } from "./pool-user.mjs";
import { onTerminal } from "./terminal.mjs";

const FAR = "far.lab.test";
const SNAPSHOT = fileURLToPath(new URL("../demo/snapshot", import.meta.url));
const EVENTUALLY = { timeout: 60_000, interval: 500 };

const far = { daemons: ["collector", "schedd"], sshd: true, config: ["COLLECTOR.DENY_READ = bob@lab.test"] };

let starting, lab;
beforeEach(async (context) => {
  lab = await orSkip(context, (starting ??= startLab({ hosts: { far } })));
});
afterAll(() => lab?.stop());

/** The exit status, and the checks that were not passed. */
async function doctor(env, pool = {}) {
  const { status, value } = await userWith(env, [{ name: "p", ...pool }]).json("doctor");
  const problems = value[0].checks.filter(({ result }) => result !== "ok");
  return { status, causes: problems.map(({ cause }) => cause), text: JSON.stringify(problems) };
}

async function hide(file) {
  await lab.output("mv", [file, `${file}.hidden`], { user: "root" });
  onTestFinished(() => lab.output("mv", [`${file}.hidden`, file], { user: "root" }));
}

const finding = (status, causes, text) => ({ status, causes, text: expect.stringMatching(text) });

describe("doctor tells", () => {
  test("no ssh", async () => {
    expect(await doctor({ PATH: temporaryFolder() }, { ssh: FAR })).toEqual(
      finding(1, ["no-login"], /Install OpenSSH/),
    );
  });

  test("an ssh port where nothing listens", async () => {
    expect(await doctor(await lab.laptop(), { ssh: `ssh://${FAR}:1` })).toEqual(finding(1, ["no-login"], /runs sshd/));
  });

  test("no HTCondor", async () => {
    const expected = finding(1, ["missing-tool"], /condor_status was not found.*every view.*Install/);
    expect(await doctor(await lab.laptop(), { collector: FAR })).toEqual(expected);
  });

  test("one missing tool, and what it turns off", async () => {
    await hide("/usr/bin/condor_drain");
    const env = await lab.laptop();
    const { status, text } = await doctor(env, { ssh: FAR });
    expect([status, text]).toEqual([0, expect.stringMatching(/condor_drain was not found on far.*action \\"drain/)]);
    const refused = await userWith(env, [{ name: "p", ssh: FAR }]).run("drain", "--yes", FAR);
    expect(refused.stderr).toContain("condor_drain was not found");
  });

  test("tools of 25.x with no configuration", async (context) => {
    const PATH = [join(await orSkip(context, ensureReferenceTools()), "bin"), process.env.PATH].join(delimiter);
    const { status, causes, text } = await doctor({ PATH, CONDOR_CONFIG: "ONLY_ENV" });
    expect([status, causes.at(-1), text]).toEqual([1, "no-configuration", expect.stringContaining("Set CONDOR_HOST")]);
  });

  test("a wrong name, in the settings or in HTCondor's configuration", async () => {
    expect(await doctor(lab.env, { collector: "typo.lab.test" })).toEqual(
      finding(1, ["wrong-name"], /Correct the pool's/),
    );
    const misconfigured = { ...lab.env, _CONDOR_COLLECTOR_HOST: "typo.lab.test" };
    expect(await doctor(misconfigured)).toEqual(finding(1, ["wrong-name"], /Correct COLLECTOR_HOST/));
  });

  test("a collector that refuses connections, and one that is stopped", async () => {
    expect(await doctor(lab.env, { collector: `${FAR}:1` })).toEqual(finding(1, ["dead-collector"], /CollectorLog/));
    await lab.signal("collector", "SIGSTOP");
    onTestFinished(() => lab.signal("collector", "SIGCONT"));
    expect(await doctor(lab.env, { deadline: 1 })).toEqual(finding(1, ["dead-collector"], /within 1 s/));
  });

  test("a missing token", async () => {
    await hide((await lab.output("sh", ["-c", "echo ~alice/.condor"])).trim());
    const expected = finding(1, ["missing-token"], /On far.lab.test, run condor_token_list/);
    expect(await doctor(await lab.laptop("alice"), { ssh: FAR })).toEqual(expected);
  });

  test("a missing right to read", async () => {
    expect(await doctor(lab.envFor("bob"))).toEqual(finding(1, ["missing-right"], /ALLOW_READ/));
  });

  test("missing rights to change, unless the pool is read-only", async () => {
    const both = /add reader@lab.test to ALLOW_WRITE.*add reader@lab.test to ALLOW_ADMINISTRATOR/;
    expect(await doctor(lab.envFor("reader"))).toEqual(finding(0, ["missing-right", "missing-right"], both));
    expect(await doctor(lab.envFor("reader"), { readOnly: true })).toMatchObject({ status: 0, causes: [] });
  });

  test("a super-user with no user record, and its cure works", async () => {
    expect(await doctor(lab.env)).toEqual(finding(0, ["no-user-record"], /Submit one job/));
    const submit = (user) =>
      lab.output("condor_submit", ["-terse", "-"], { user, input: "executable = /bin/true\nqueue\n" });
    const [job] = (await submit("alice")).split(" ");
    expect((await lab.run("condor_hold", [job])).status).toBe(1);
    await submit("admin");
    await expect.poll(() => doctor(lab.env), EVENTUALLY).toMatchObject({ status: 0, causes: [] });
    expect((await lab.run("condor_hold", [job])).status).toBe(0);
  });

  test("of every pool, or of the one named", async () => {
    const user = userWith(lab.env, [
      { name: "live" },
      { name: "old", snapshot: SNAPSHOT },
      { name: "gone", snapshot: "gone" },
    ]);
    const { status, stdout } = await user.run("doctor");
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(/^Pool live\n +ok.*Pool old\n +ok.*Pool gone\n +failed/s),
    ]);
    expect((await user.json("doctor", "--pool", "old")).value).toMatchObject([{ pool: "old", ok: true }]);
  });
});

describe("add-pool", () => {
  test("adds a pool that can then be used, beside the machine's own", async () => {
    const user = userWith(await lab.laptop("admin", { toolsOf: "far" }));
    const { status, value } = await user.json("add-pool", "far", "--ssh", FAR, "--read-only");
    expect([status, value]).toMatchObject([0, { added: true, ok: true }]);
    expect(readFileSync(value.file, "utf8")).toContain(`{ "name": "far", "ssh": "${FAR}", "readOnly": true }`);
    expect((await user.json("doctor")).value).toMatchObject([
      { pool: "local", ok: true },
      { pool: "far", ok: true },
    ]);
    expect((await user.run("add-pool", "far", "--ssh", FAR)).status).toBe(2);
  });

  test("adds a dump file, named from the current folder", async () => {
    const user = userWith(await lab.laptop());
    copyFileSync(join(SNAPSHOT, "slots.ads"), join(user.home, "dump"));
    expect((await user.run("add-pool", "old", "--snapshot", "dump")).status).toBe(0);
    expect((await user.run("slots")).stdout).toContain("slot1@");
  });

  test("adds one that fails its test only when forced", async () => {
    const user = userWith(lab.env, [{ name: "first" }]);
    const args = ["add-pool", "typo", "--collector", "typo.lab.test"];
    const { status, stdout, stderr } = await user.run(...args);
    expect([status, stdout, stderr]).toEqual([1, expect.stringContaining("Cure:"), expect.stringContaining("--force")]);
    expect((await user.json(...args, "--force")).value).toMatchObject({ ok: false, added: true });
  });

  test("on a terminal, offers to add it anyway", async () => {
    const terminal = onTerminal(lab.env, [], "add-pool", "typo", "--collector", "typo.lab.test");
    await expect.poll(terminal.screen, EVENTUALLY).toContain("Add it anyway?");
    expect([await terminal.type("y\r"), terminal.screen()]).toEqual([0, expect.stringContaining("Added typo")]);
  });
});
