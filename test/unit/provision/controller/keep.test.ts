import { getEventListeners } from "node:events";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { whileHeld } from "../../../../server/src/provision/controller/lease/keep";

const timing = { leaseSeconds: 80, commandSeconds: 15 };
const never = () => new Promise(() => undefined);

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function outcomeAfter(seconds, renew, work = never) {
  const outer = new AbortController().signal;
  let outcome = "still at work";
  whileHeld({ timing, renew }, work, outer).then(
    (result) => (outcome = result),
    (error) => (outcome = error.message),
  );
  await vi.advanceTimersByTimeAsync(seconds * 1000);
  return { outcome, left: vi.getTimerCount() + getEventListeners(outer, "abort").length };
}

test("work may outlast the lease while it is renewed, and leaves no timer or listener", async () => {
  const work = () => new Promise((resolve) => setTimeout(resolve, 300_000, "done"));
  expect(await outcomeAfter(301, () => Promise.resolve(), work)).toEqual({ outcome: "done", left: 0 });
});

test("work is cancelled before a lease runs out whose renewal hangs", async () => {
  const work = vi.fn(never);
  expect((await outcomeAfter(40, never, work)).outcome).toContain("not renewed in time");
  expect(work.mock.calls[0][0].aborted).toBe(true);
});

test("work is cancelled when a renewal fails", async () => {
  expect(await outcomeAfter(10, () => Promise.reject(new Error("Lost.")))).toEqual({ outcome: "Lost.", left: 0 });
});

test("work that hangs does not keep the lease for ever", async () => {
  expect((await outcomeAfter(600, () => Promise.resolve())).outcome).toContain("over 10 minutes");
});
