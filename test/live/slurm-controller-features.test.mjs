import { expect, test } from "vitest";
import { startSlurmLab } from "../lab/slurm.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { siteOf } from "./slurm-controller-support.mjs";

const placed = (rack, fast) => ({
  config: [`Rack = "${rack}"`, `Fast = ${fast}`, "STARTD_ATTRS = $(STARTD_ATTRS) Rack Fast"],
});

test("a job gets a machine with its feature", { timeout: 300_000 }, async (context) => {
  const starting = startSlurmLab({
    answers: { features: { fast: "TARGET.Fast =?= true" } },
    settings: { rackAttribute: "Rack", idleMinutes: 0.05 },
    hosts: { ep1: placed("r1", false), ep2: placed("r2", true) },
  });
  const lab = await orSkip(context, starting);
  context.onTestFinished(() => lab.stop());
  const site = await siteOf(lab);
  const whereRun = async (...options) => {
    const job = await site.hold("alice", ...options);
    await job.started();
    const query = ["-allusers", "-constraint", 'PoolkeeperKind == "slurm"', "-af", "RemoteHost", "PilotRack"];
    const pilots = await lab.output("condor_q", query);
    await job.finish();
    await site.allReturned();
    return pilots;
  };
  site.start();

  expect(await whereRun("--constraint=fast")).toMatch(/^\S+@ep2\S* \S+\n$/);
});
