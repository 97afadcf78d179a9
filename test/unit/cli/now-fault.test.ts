import { Readable } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import { now } from "../../../server/src/cli/now/now";
import type { NowOptions } from "../../../server/src/cli/now/options";
import { printJson } from "../../../server/src/cli/output";

vi.mock("../../../server/src/cli/output");
vi.mock("../../../server/src/cli/pools/choose-pool", () => ({
  choosePool() {
    throw new TypeError("a bug");
  },
}));

test("a fault of Poolkeeper's own does not hide a queued job from a spawner", async () => {
  const input = Readable.from([Buffer.from("1 job(s) submitted to cluster 7.\n")]);
  const stdin = vi.spyOn(process, "stdin", "get").mockReturnValue(input as typeof process.stdin);
  onTestFinished(() => stdin.mockRestore());
  const options: NowOptions = { submitted: true, yes: true, format: "json" };
  await now("-", options, new AbortController().signal);
  expect(printJson).toHaveBeenCalledWith(expect.objectContaining({ job: "7.0", outcome: "unknown" }));
  expect(process.exitCode).toBeUndefined();
});
