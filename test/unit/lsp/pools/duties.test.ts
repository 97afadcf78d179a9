import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { DutyView } from "../../../../server/src/lsp/pools/duties/duty-view";
import { PartedFeed } from "../../../../server/src/lsp/pools/duties/parted-feed";
import { GuestMonitor } from "../../../../server/src/lsp/pools/slurm/guest-monitor";
import { pageOf } from "../../../../server/src/lsp/pools/views/tree";
import { slurmSchema } from "../../../../server/src/pools/settings/slurm";
import { openGuests } from "../../../../server/src/provision/slurm/guest";
import { scriptedPool } from "../../pools/scripted-pool";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

describe("two systems that are read together", () => {
  function feedOf() {
    const world = { slurmIsUp: true, pilots: 1 };
    const slurm = async () => (world.slurmIsUp ? { nodes: 1 } : Promise.reject(new Error("Down.")));
    const condor = vi.fn(async () => ({ pilots: world.pilots }));
    const feed = new PartedFeed(
      async () => ({ ...(await slurm()), pilots: world.pilots }),
      [slurm, condor],
      () => {},
    );
    onTestFinished(() => feed.dispose());
    feed.watch(true);
    return { feed, world, condor };
  }

  test("are asked apart only while one is down, and together as soon as it is back", async () => {
    const { feed, world, condor } = feedOf();
    await vi.advanceTimersByTimeAsync(30_000);
    expect(condor).not.toHaveBeenCalled();

    Object.assign(world, { slurmIsUp: false, pilots: 2 });
    await vi.advanceTimersByTimeAsync(15_000);
    expect(feed.left).toMatchObject({ failure: "Down.", last: { data: { nodes: 1 } } });
    expect([feed.right.failure, feed.right.last.data]).toEqual([undefined, { pilots: 2 }]);

    world.slurmIsUp = true;
    await vi.advanceTimersByTimeAsync(15_000);
    expect([feed.reading.failure, feed.left.failure]).toEqual([undefined, undefined]);
    condor.mockClear();
    await vi.advanceTimersByTimeAsync(60_000);
    expect(condor).not.toHaveBeenCalled();
  });

  test("are not asked apart once the view is hidden", async () => {
    const { feed, world, condor } = feedOf();
    world.slurmIsUp = false;
    await vi.advanceTimersByTimeAsync(1000);
    feed.watch(false);
    await vi.advanceTimersByTimeAsync(600_000);
    expect(condor).toHaveBeenCalledOnce();
  });
});

describe("a view of duties", () => {
  function viewOf() {
    const pool = scriptedPool(() => "It is down.");
    const entry = { name: "hpc", account: "pilot", partition: "p", caps: { pilots: 3, cores: 12 } };
    const open = () => openGuests({ slurm: [slurmSchema.parse(entry)] }, [pool], {}, undefined);
    const view = new DutyView(() => open().map((guest) => new GuestMonitor(guest, () => {})));
    onTestFinished(() => view.watch(false));
    return { view, pool, entry, rows: () => pageOf(view.tree(), { offset: 0, limit: 9 }).rows };
  }

  test("runs no tool until it is visible", async () => {
    const { view, pool, rows } = viewOf();
    expect(rows()).toMatchObject([{ label: "hpc", status: "loading", pool: "test", duty: "slurm/hpc" }]);
    await vi.advanceTimersByTimeAsync(60_000);
    expect(pool.commands).toEqual([]);
    view.watch(true);
    await vi.advanceTimersByTimeAsync(1000);
    expect(rows()).toMatchObject([{ status: "failed" }]);
  });

  test("keeps a duty until its settings change, and shows a mistake in them as a row", () => {
    const { view, entry, rows } = viewOf();
    const first = view.monitors.get("slurm/hpc");
    view.reload();
    expect(view.monitors.get("slurm/hpc")).toBe(first);
    Object.assign(entry, { pool: "nowhere" });
    view.reload();
    expect(first.lapse).toBe("The settings of hpc have changed");
    expect(rows()).toMatchObject([{ status: "failed", label: expect.stringContaining('There is no pool "nowhere"') }]);
    expect(view.changeable).toBe(false);
  });
});
