import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach, expect, test } from "vitest";
import { startLab } from "../lab/index.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { NEVER_RUNS, ODD_TEXTS, PATIENT, queueOf, sharedFolder, SMALL, STATUS } from "./pool-job-support.mjs";
import { userWith } from "./pool-user.mjs";

const TWO_SCHEDDS = {
  hosts: {
    far: { daemons: ["collector", "negotiator", "schedd", "startd"], sshd: true },
    other: { daemons: ["schedd"] },
  },
};
const [FAR, OTHER] = ["far.lab.test", "other.lab.test"];
const SOON = { timeout: 90_000 };

let starting, lab, far, other;
async function start() {
  lab = await startLab(TWO_SCHEDDS);
  [far, other] = [queueOf(lab, "far"), queueOf(lab, "other")];
  await Promise.all([far.warmUp(), other.warmUp()]);
}
beforeEach(async (context) => {
  await orSkip(context, (starting ??= start()));
});
afterAll(() => lab?.stop());

const overSsh = async (more) => userWith(await lab.laptop("alice"), [{ ...PATIENT, ssh: FAR, ...more }]);
const clusterOf = ({ value: [{ message }] }) => /cluster (\d+)/.exec(message)[1];

test("a bare id is never guessed among schedds, and one action can reach both", async () => {
  const alice = userWith(lab.envFor("alice"), [PATIENT]);
  const [here, there] = [await far.submit("alice", NEVER_RUNS), await other.submit("alice", NEVER_RUNS)];
  const unsaid = await alice.json("hold", "--yes", `${there}.0`);
  expect(unsaid).toMatchObject({ status: 1, value: [{ message: expect.stringMatching(/several schedds.*--schedd/) }] });

  const held = await alice.json("hold", "--yes", "--schedd", OTHER, `${there}.0`);
  expect(held.value, held.stderr).toMatchObject([{ target: `${there}.0`, result: "done" }]);
  expect([await far.values(here, "JobStatus"), await other.values(there, "JobStatus")]).toEqual([["1"], ["5"]]);

  const both = [`${FAR}#${here}.0`, `${OTHER}#${there}.0`];
  expect((await alice.json("priority", "--yes", "3", ...both)).value).toMatchObject(both.map((target) => ({ target })));
  expect([await far.values(here, "JobPrio"), await other.values(there, "JobPrio")]).toEqual([["3"], ["3"]]);
});

test("odd text arrives as typed over ssh, and a read-only pool refuses there too", async () => {
  const alice = await overSsh();
  const id = `${await far.submit("alice", NEVER_RUNS)}.0`;
  const act = async (...args) => expect(await alice.run(...args, "--yes", `${FAR}#${id}`)).toMatchObject({ status: 0 });
  const text = ODD_TEXTS.toReversed().join(" ");
  await act("hold", "--reason", `-${text}`);
  await act("edit", "Note", `"${text.replaceAll('"', '\\"')}"`);
  await act("release", "--reason", text);
  expect(await far.values(id, "LastHoldReason")).toEqual([`-${text} (by user alice)`]);
  expect(await far.values(id, "ReleaseReason")).toEqual([`${text} (by user alice)`]);
  expect(await far.values(id, "Note")).toEqual([text]);

  const refused = await (await overSsh({ readOnly: true })).run("remove", "--yes", `${FAR}#${id}`);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("read-only") });
  expect(await far.values(id, "JobStatus")).toEqual([STATUS.idle]);
  await act("remove", "--reason", text);
  await expect.poll(() => far.past(id, "RemoveReason"), SOON).toEqual([`${text} (by user alice)`]);
});

test("thousands of ids pass through ssh", async () => {
  const cluster = await far.submit("alice", NEVER_RUNS, 5000);
  const { status, value } = await (await overSsh()).json("hold", "--yes", `${FAR}#${cluster}`);
  expect([status, value.length]).toEqual([0, 5000]);
  expect(new Set(await far.values(cluster, "JobStatus"))).toEqual(new Set([STATUS.held]));
});

test("over ssh a laptop's submit file uses the far host's paths, and its output is read there", async () => {
  const folder = "/tmp/far only `x`";
  const script = `mkdir "$1" && cd "$1" && printf '#!/bin/sh\\necho far\\n' >job.sh && chmod +x job.sh`;
  await lab.output("sh", ["-c", script, "sh", folder], { user: "alice", host: "far" });
  const file = join(temporaryFolder(), "a.sub");
  writeFileSync(file, `executable = job.sh\noutput = a.out\nlog = a.log\n${SMALL}queue\n`);
  const alice = await overSsh();
  const submit = (...more) => alice.json("submit", "--yes", "--schedd", FAR, ...more, file);

  const fromHome = await submit();
  expect(fromHome.stderr).toContain(`Only the text is sent to ${FAR}, and no file is copied.`);
  expect(fromHome.value).toMatchObject([{ result: "failed", message: expect.stringContaining("job.sh") }]);

  const id = `${clusterOf(await submit("--folder", folder))}.0`;
  await expect.poll(() => far.past(id, "ExitCode"), SOON).toEqual(["0"]);
  expect(await alice.run("output", "--schedd", FAR, id)).toMatchObject({ status: 0, stdout: "far\n" });
  expect((await alice.run("output", "--events", `${FAR}#${id}`)).stdout).toContain("Job terminated");
});

test("a schedd on another host gets the input files spooled", async () => {
  const folder = sharedFolder(lab, {
    "job.sh": "#!/bin/sh\ncat in.dat\n",
    "in.dat": "spooled\n",
    "a.sub": `executable = job.sh\ntransfer_input_files = in.dat\noutput = a.out\n${SMALL}queue\n`,
  });
  const alice = userWith(lab.envFor("alice", { host: "far" }), [{ ...PATIENT, collector: lab.collector }]);
  const submitted = await alice.json("submit", "--yes", "--schedd", OTHER, join(folder, "a.sub"));
  expect(submitted.stderr).toMatch(/held until those arrive[^]*condor_submit .*-remote other.lab.test/);
  const id = `${clusterOf(submitted)}.0`;
  await expect.poll(() => other.values(id, "strcat(JobStatus, ExitCode)"), SOON).toEqual(["40"]);

  expect((await alice.run("output", `${OTHER}#${id}`)).stderr).toMatch(/is on other.lab.test.*condor_transfer_data/);
  const beside = userWith(lab.envFor("alice", { host: "other" }));
  const removed = await beside.json("remove", "--yes", "--reason", "seen", `${OTHER}#${id}`);
  expect(removed).toMatchObject({ status: 0, stderr: expect.stringContaining("still spooled is deleted") });
});

test("a file of the same name on this host is not taken for the job's", async () => {
  const log = join(sharedFolder(lab), "same.log");
  const id = `${await other.submit("alice", `hold = true\nlog = ${log}`)}.0`;
  const answer = await userWith(lab.envFor("alice", { host: "far" })).run("output", "--events", `${OTHER}#${id}`);
  expect(answer).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining(`"ssh": "${OTHER}"`) });
});
