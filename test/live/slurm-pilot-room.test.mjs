import { expect, test } from "vitest";
import { slurmRecipe } from "../../server/src/recipes/slurm";
import { installFiles } from "../lab/product.mjs";
import { queueOf, STATUS } from "./pool-job-support.mjs";
import { shareSlurmLab, soon } from "./slurm-pilot-support.mjs";

const MACHINE = "ep1.lab.test";
const OURS = "poolkeeper controller guest: room for pilot 1.0";
const HERE = `requirements = TARGET.Machine == "${MACHINE}"`;
const SITE = ['START = TARGET.Owner =!= "bob"', "MAXJOBRETIREMENTTIME = 0", "PoolkeeperRoomSeconds = 3600"];

let lab, pilots;
shareSlurmLab({ answers: { makeRoom: true }, config: SITE }, (...given) => ([lab, pilots] = given));

const slot = async (attribute) => (await lab.output("condor_status", [`slot1@${MACHINE}`, "-af", attribute])).trim();

const isRunning = async (id) => (await queueOf(lab).values(id, "JobStatus")).join() === STATUS.running;

/** A drain that lasts until the startd has seen whose it is. */
async function longDrain(reason) {
  await lab.output("condor_drain", ["-reason", reason, MACHINE]);
  await soon(() => slot("PoolkeeperOthersDrain_secondValue")).toBe("1");
  await lab.output("condor_drain", ["-cancel", MACHINE]);
  await soon(() => slot("Draining")).toBe("undefined");
}

async function setRoomSeconds(seconds) {
  const script = `echo 'PoolkeeperRoomSeconds = ${seconds}' >/etc/condor/poolkeeper.d/00-site.conf`;
  await lab.output("sh", ["-c", script], { host: "ep1", user: "root" });
  await lab.output("condor_reconfig", [], { host: "ep1" });
  await soon(() => slot("PoolkeeperRoomSeconds")).toBe(String(seconds));
}

test("after the controller's drain a machine admits only pilots, for a bounded time", async () => {
  const evicted = `${await queueOf(lab).submit("alice", HERE)}.0`;
  await soon(() => lab.output("condor_status", ["-af", "Activity", "JobId"])).toContain(`Busy ${evicted}`);
  await lab.output("condor_drain", ["-resume-on-completion", "-reason", OURS, MACHINE]);
  await soon(() => slot("Draining =!= true && LastDrainStopTime > 0")).toBe("true");

  await pilots.start({ on: "ep1", cores: 2 });
  expect(await isRunning(evicted)).toBe(false);
  await setRoomSeconds(1);
  await soon(() => isRunning(evicted)).toBe(true);
});

test("a restarted startd tells whose drain it was, among two guests and others", async () => {
  const second = slurmRecipe.make(slurmRecipe.options.parse({ head: "head", name: "second", makeRoom: true }));
  await installFiles(
    lab,
    second.files.filter(({ language }) => language),
  );
  await setRoomSeconds(3600);
  await lab.stopDaemon("startd", { host: "ep1" });
  await lab.startDaemon("startd", { host: "ep1" });
  await soon(() => slot("LastDrainStopTime ?: PoolkeeperRoomSeconds")).toBe("3600");

  await longDrain(OURS);
  const others = await pilots.submit({ on: "ep1", settings: { name: "second" } });
  await pilots.start({ on: "ep1" });
  expect((await pilots.read(others)).state).toBe("queued");
  await pilots.clear();

  await soon(() => slot("PoolkeeperOthersDrain_secondValue")).toBe("undefined");
  await longDrain("maintenance");
  const job = `${await queueOf(lab).submit("alice", HERE)}.0`;
  await soon(() => isRunning(job)).toBe(true);
});

test("the site's own START still holds", async () => {
  const queue = queueOf(lab);
  const refused = await queue.submit("bob", "");
  await soon(() => queue.values(refused, "LastRejMatchTime =!= undefined")).toEqual(["true"]);
  expect(await isRunning(refused)).toBe(false);
});
