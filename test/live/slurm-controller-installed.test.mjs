import { expect, onTestFinished, test } from "vitest";
import { startSlurmLab } from "../lab/slurm.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { siteOf, until } from "./slurm-controller-support.mjs";

test("an installed controller supplies a single-user Slurm, with no root and nobody logged in", async (context) => {
  const lab = await orSkip(
    context,
    startSlurmLab({ answers: { form: "single-user" }, settings: { idleMinutes: 0.05 } }),
  );
  onTestFinished(() => lab.stop());
  const site = await siteOf(lab);
  const settings = await lab.writeSettings({}, { controller: { interval: 1 } });
  const installed = await lab.poolkeeper(["controller", "install", "--yes", "--settings", settings]);
  expect(installed).toMatchObject({ status: 0 });

  const job = await site.hold("pilot");
  await job.started();
  await until("the controller to see it", async () => {
    const { controller } = await site.json("slurm", "status");
    return controller.running?.as === "job" && controller.lastDecision.summary.includes("1 busy");
  });
  await job.finish();
  await site.allReturned();
  // The pilot would have left by itself too, but for a reason of its own.
  const words = await lab.output("condor_history", [...(await site.launched()), "-af", "ChirpPilotWords"]);
  expect(words).toMatch(/retired by the controller/);
});
