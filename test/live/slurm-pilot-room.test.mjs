import { expect, test } from "vitest";
import { slurmRecipe } from "../../server/src/recipes/slurm";
import { installFiles } from "../lab/slurm.mjs";
import { queueOf } from "./pool-job-support.mjs";
import { shareSlurmLab, soon } from "./slurm-pilot-support.mjs";

const MACHINE = "ep1.lab.test";
const HERE = `requirements = TARGET.Machine == "${MACHINE}"`;
const SITE = ['START = TARGET.Owner =!= "bob"', "MAXJOBRETIREMENTTIME = 0", "PoolkeeperRoomSeconds = 3600"];

let lab, pilots;
shareSlurmLab({ answers: { makeRoom: true }, config: SITE }, (...given) => ([lab, pilots] = given));

const slot = async (attribute) => (await lab.output("condor_status", [`slot1@${MACHINE}`, "-af", attribute])).trim();

async function drainAfterJobStarts(reason) {
  const queue = queueOf(lab);
  const id = `${await queue.submit("alice", HERE)}.0`;
  await soon(() => lab.output("condor_status", ["-af", "Activity", "JobId"])).toContain(`Busy ${id}`);
  const before = await slot("LastDrainStopTime");
  await lab.output("condor_drain", ["-resume-on-completion", "-reason", reason, MACHINE]);
  await soon(() => slot(`Draining =!= true && LastDrainStopTime =!= ${before}`)).toBe("true");
  return { starts: async () => Number((await queue.values(id, "NumJobStarts"))[0]) };
}

test("after someone else's drain, the machine admits everyone at once", async () => {
  const job = await drainAfterJobStarts("poolkeeper controller guest2: room for pilot 1.0");
  await soon(job.starts).toBe(2);
});

test("after the controller's drain it admits only pilots, for a bounded time, even beside a second guest", async () => {
  const second = slurmRecipe.make(slurmRecipe.options.parse({ head: "head", name: "second", makeRoom: true }));
  await installFiles(
    lab,
    second.files.filter(({ language }) => language),
  );
  await lab.output("condor_reconfig", [], { host: "ep1" });
  await soon(() => slot("unparse(Start)")).toContain("second");

  const job = await drainAfterJobStarts("poolkeeper controller guest: room for pilot 1.0");
  const stranger = await pilots.submit({ on: "ep1", settings: { name: "second" } });
  await pilots.start({ on: "ep1", cores: 2 });
  expect([await job.starts(), (await pilots.read(stranger)).state]).toEqual([1, "queued"]);

  const shorten = "echo 'PoolkeeperRoomSeconds = 1' >/etc/condor/poolkeeper.d/00-site.conf";
  await lab.output("sh", ["-c", shorten], { host: "ep1", user: "root" });
  await lab.output("condor_reconfig", [], { host: "ep1" });
  await soon(job.starts).toBe(2);
});

test("the site's own START still holds", async () => {
  const queue = queueOf(lab);
  const refused = await queue.submit("bob", "");
  await soon(() => queue.values(refused, "LastRejMatchTime =!= undefined")).toEqual(["true"]);
  expect(await queue.values(refused, "NumJobStarts")).toEqual(["0"]);
});
