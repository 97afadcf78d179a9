import { expect, test } from "vitest";
import { follow } from "../../../../server/src/pools/placement/follow";
import { scriptedPool } from "../scripted-pool";

const job = (ProcId, JobStatus, ExitCode) => ({ ClusterId: 1, ProcId, JobStatus, ExitCode });

test("a factory's last job counts, though it was made between the looks at the queue and at the factory", async () => {
  let factoryWasAsked = false;
  const { access } = scriptedPool((command) => {
    if (command.includes("condor_history")) return [job(0, 4, 0)];
    if (!command.includes("-factory")) return factoryWasAsked ? [job(1, 4, 7)] : [job(0, 4, 0)];
    factoryWasAsked = true;
    return [{ ClusterId: 1, JobMaterializeNextProcId: 2, TotalSubmitProcs: 2 }];
  });
  const file = { description: { queues: [{ count: 2 }] } };
  const dispatch = { route: { entry: { access, schedd: "ap" } }, mark: "m", file };
  expect(await follow(dispatch, () => undefined, new AbortController().signal)).toMatchObject({
    result: "failed",
    message: "Job 1.1 exited with 7.",
  });
});
