import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Feed } from "../../../server/src/pools/monitor/feed";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const pass = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000);
const taking = (seconds) => () => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

/** A feed, and the second at which each of its queries began. */
function feedOf(query) {
  const [start, times] = [Date.now(), []];
  const timed = (signal) => {
    times.push(Math.round((Date.now() - start) / 1000));
    return query(signal);
  };
  return { feed: new Feed(timed, () => {}), times };
}

test("polls only while it is watched", async () => {
  const { feed, times } = feedOf(async () => 1);
  await feed.invalidate();
  await pass(100);
  feed.watch(true);
  await pass(25);
  feed.watch(false);
  await pass(100);
  expect(times).toEqual([100, 110, 120]);
});

test("hiding and showing a view does not bring the next query forward", async () => {
  const { feed, times } = feedOf(async () => 1);
  for (const watched of [true, false, true, false, true]) {
    feed.watch(watched);
    await pass(1);
  }
  expect(times).toEqual([0]);
});

test("backs off while it fails", async () => {
  const { feed, times } = feedOf(() => Promise.reject(new Error("down")));
  feed.watch(true);
  await pass(400);
  expect(times).toEqual([0, 10, 30, 70, 150, 270, 390]);
});

test("rests longer after a slow query", async () => {
  const { feed, times } = feedOf(taking(5));
  feed.watch(true);
  await pass(60);
  expect(times).toEqual([0, 55]);
});

test("refreshes during a query become one more query after it", async () => {
  const { feed, times } = feedOf(taking(2));
  const all = Promise.all([feed.refresh(), feed.refresh(), feed.refresh()]);
  await pass(10);
  await all;
  expect(times).toEqual([0, 2]);
});

test("a failure keeps the last data, until a success clears it", async () => {
  const query = vi.fn().mockResolvedValueOnce("old").mockRejectedValueOnce(new Error("down")).mockResolvedValue("new");
  const { feed } = feedOf(query);
  await feed.refresh();
  await feed.refresh();
  expect(feed.reading).toMatchObject({ last: { data: "old" }, failure: "down" });
  await feed.refresh();
  expect(feed.reading).toEqual({ last: { data: "new", at: expect.any(Date) } });
});

test("disposing cancels the query under way, and starts no other", async () => {
  const query = vi.fn(taking(2));
  const { feed, times } = feedOf(query);
  feed.watch(true);
  await pass(1);
  void feed.refresh();
  feed.dispose();
  await pass(100);
  expect(query.mock.calls[0][0].aborted).toBe(true);
  expect(times).toEqual([0]);
});
