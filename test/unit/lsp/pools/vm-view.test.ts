import { describe, expect, test } from "vitest";
import { single } from "../../../../server/src/lsp/pools/views/branch";
import { pageOf } from "../../../../server/src/lsp/pools/views/tree";
import { fleetNode } from "../../../../server/src/lsp/pools/vm/fleet-rows";
import { offlineBranch } from "../../../../server/src/lsp/pools/vm/host-rows";
import { seenIn } from "../../../../server/src/lsp/pools/vm/sections";
import { fleetSchema } from "../../../../server/src/pools/settings/vm";
import { joinGuests } from "../../../../server/src/provision/vm/join";
import { GUEST_USER } from "../../../../server/src/recipes/vm/names";
import { readAds } from "../../../../server/src/classad/ad-reader";
import { sidebarOf } from "./sidebar";

const NOW = 1_800_000_000;
const SIZE = { cores: 2, memoryMiB: 2048 };
const settings = fleetSchema.parse({
  ...{ name: "lab", account: "vms", image: "/srv/guest.qcow2", vmPool: "scavenged" },
  caps: { guests: 9, waiting: 4 },
});
const poolOf = (name, more = {}) => ({ name, settings: { name, ...more } });

const job = (cluster, state = "running", more = {}) => ({
  ...{ ...SIZE, id: `${cluster}.0`, name: `lab-${cluster}`, state, since: NOW, tokenExpires: NOW + 3600 },
  ...(state === "running" && { startedAt: NOW - 3600, awakeSince: NOW, host: "pc1", slot: "slot1_1@pc1" }),
  ...more,
});
const slot = (cluster, payload) => ({
  ...{ ...SIZE, name: `slot1@lab-${cluster}-b`, guest: `lab-${cluster}`, machine: `lab-${cluster}-b`, payload },
  ...{ type: "Static", state: payload ? "Claimed" : "Unclaimed", activity: payload ? "Busy" : "Idle" },
  ...{ heardAt: NOW, identity: `${GUEST_USER}@vms` },
});
const read = (data) => ({ last: { data, at: new Date(NOW * 1000) } });
const STOPPED = read({ state: "stopped", message: "", installed: [] });

function seen({ jobs = [], slots = [], plan = { wanted: 0 }, notes = [], ...more } = {}) {
  const joined = joinGuests({ now: NOW, settings, jobs, slots, heardSince: 0 });
  return read(seenIn({ schedd: "ap", requests: [], waiting: [], failures: [], ...joined, ...more }, plan, notes));
}

function rowsOf(top) {
  const page = (parent, offset = 0, limit = 100) => pageOf(top(), { parent, offset, limit });
  const rows = (parent) => page(parent).rows.flatMap((row) => [row, ...rows(row.id)]);
  const row = (label) => rows(undefined).find((each) => each.label === label);
  const below = (label) => page(row(label).id).rows.map(({ status, label }) => `${status} ${label}`);
  return { page, row, below, commands: () => rows(undefined).flatMap(({ commands = [] }) => commands) };
}

function viewOf(whole, readings = {}, vmPool = poolOf("scavenged")) {
  const all = { whole, jobs: whole, slots: whole, controller: STOPPED, ...readings };
  return rowsOf(() => single(fleetNode({ settings, pool: poolOf("campus"), vmPool }, all)));
}

/** The pool that is asked for a row's ad, and what for. */
const adOf = ({ documents }) => {
  const query = new URL(documents.ad).search.slice(1);
  const [pool, { ad }] = JSON.parse(Buffer.from(query, "base64url").toString());
  return { pool, ...ad };
};

const BUSY = { jobs: [job(7), job(8, "waiting")], slots: [slot(7, { id: "3.1", schedd: "far", user: "alice@far" })] };

describe("with both pools in sight", () => {
  test("a VM job is tied to its host, its guest's slot and the payload, each with its own pool's ad", () => {
    const { row, below } = viewOf(seen(BUSY));
    expect(row("lab").description).toBe("2 of 9 guests, 1 of 4 waiting · campus → scavenged");
    expect(row("lab-7")).toMatchObject({ description: "busy · 2 cores, 2 GiB · pc1 · job 7.0", target: "7.0" });
    expect(below("lab-7")).toEqual(["ok slot1_1@pc1", "busy slot1"]);
    expect(["lab-7", "slot1_1@pc1", "slot1", "3.1"].map((label) => adOf(row(label)))).toEqual([
      { pool: "campus", of: "job", schedd: "ap", id: "7.0" },
      { pool: "campus", of: "slot", name: "slot1_1@pc1" },
      { pool: "scavenged", of: "slot", name: "slot1@lab-7-b" },
      { pool: "scavenged", of: "job", schedd: "far", id: "3.1" },
    ]);
    expect([row("lab-7"), row("lab-8")].map(({ documents }) => "output" in documents)).toEqual([true, false]);
    expect(row("lab-8").waiting).toBe("ap#8.0");
  });

  test("a guest that never joined comes first, with the cause", () => {
    const late = job(9, "running", { awakeSince: NOW - 3000, tokenExpires: NOW - 2900 });
    const { row, below } = viewOf(seen({ ...BUSY, jobs: [...BUSY.jobs, late] }));
    expect(row("Guests")).toMatchObject({ status: "warning", description: "1 never joined, 1 busy, 1 waiting" });
    expect(below("Guests")[0]).toBe("failed lab-9");
    expect(below("lab-9")[0]).toContain("its token had expired");
  });

  test("one that has left the queue keeps its cause, which is said once", () => {
    const failures = [{ id: "2.0", name: "lab-2", at: NOW, cause: "QEMU failed. Read its log." }];
    const notes = [{ level: "warning", code: "guest-failed", message: "It failed." }];
    const { row, below } = viewOf(seen({ failures, notes }));
    expect(below("lab-2")).toEqual(["ok QEMU failed.", "ok Read its log."]);
    expect(row("It failed.")).toBeUndefined();
  });

  test("demand says what holds it back, and requests how far they are", () => {
    const group = { ...SIZE, schedd: "ap", submitter: "alice", count: 30, example: "4.0" };
    const { row, below } = viewOf(
      seen({
        waiting: [group, { ...group, submitter: "bob", example: "5.0", obstacle: "They need a GPU." }],
        plan: { wanted: 21, limit: "the cap of 9 guests" },
        requests: [{ id: "r1", vm: settings, count: 5000, owed: 4900, queued: 9, ended: 91 }],
      }),
    );
    expect(row("Waiting jobs").description).toBe("60 jobs · 21 more guests wanted · held back by the cap of 9 guests");
    expect(adOf(row("alice"))).toMatchObject({ pool: "campus", id: "4.0" });
    expect(below("bob")).toEqual(["ok They need a GPU."]);
    expect(row("r1")).toMatchObject({ commands: ["cancelRequest"], target: "r1" });
    expect(row("r1").description).toContain("91 of 5000 ended, 9 in the queue, 4900 to submit");
  });

  test("five thousand guests start folded, and come a page at a time", () => {
    const clusters = Array.from({ length: 5000 }, (_, index) => index + 1);
    const { page } = viewOf(
      seen({ jobs: clusters.map((each) => job(each)), slots: clusters.map((each) => slot(each)) }),
    );
    const guests = page(page().rows[0].id).rows.find(({ label }) => label === "Guests");
    expect(guests).toMatchObject({ description: "5000 idle", children: "collapsed" });
    expect(page(guests.id, 4998, 200)).toMatchObject({
      total: 5000,
      rows: [{ label: "lab-4999" }, { label: "lab-5000" }],
    });
  });

  test("no guest is offered where no token may be minted", () => {
    expect(viewOf(seen()).commands()).toContain("submitVmJob");
    expect(viewOf(seen(), {}, poolOf("scavenged", { readOnly: true })).commands()).not.toContain("submitVmJob");
  });
});

describe("with one pool out of sight", () => {
  const down = { ...seen(BUSY), failure: "It is down." };

  test("no guest is judged without the VM pool, whose slots are stale", () => {
    const { row } = viewOf(down, { jobs: seen(BUSY) });
    expect(row("It is down.").status).toBe("failed");
    expect(row("lab-7")).toMatchObject({ description: expect.stringMatching(/^running/), commands: ["removeGuest"] });
    expect([row("slot1@lab-7-b").status, row("3.1").status]).toEqual(["stale", "stale"]);
  });

  test("VM jobs are stale without their pool, and nothing is offered", () => {
    const { row, commands } = viewOf(down, { slots: seen(BUSY), controller: { ...STOPPED, failure: "It is down." } });
    expect(row("lab").description).toMatch(/^stale/);
    expect([row("lab-7").status, row("slot1@lab-7-b").status]).toEqual(["stale", "busy"]);
    expect(commands()).toEqual([]);
  });
});

describe("hosts out of VM service", () => {
  const FINE = 'Name = "slot1@pc1"\nHasVM = true\n';
  const OFFLINE = 'Name = "slot1@pc2"\nHasVM = false\nVMOfflineReason = "VMGAHP_ERR_INTERNAL"\n';

  async function hostsOf(slots, more, hasFleet = false) {
    const pool = { ...poolOf("campus", more), source: { slots: async () => readAds(slots()) } };
    const sidebar = await sidebarOf([pool], "slots");
    return { ...rowsOf(() => offlineBranch(sidebar.fleet, hasFleet)), sidebar };
  }

  test("are offered the cure with no fleet, here and in the Slots view", async () => {
    const { row, below, sidebar } = await hostsOf(() => `${FINE}\n${OFFLINE}`);
    const offer = { status: "warning", pool: "campus", commands: ["returnHost"], target: "pc2" };
    expect(below("Hosts out of VM service")).toEqual(["warning pc2", expect.stringContaining("VMGahpLog")]);
    expect(row("pc2")).toMatchObject({ ...offer, description: "VMGAHP_ERR_INTERNAL" });
    expect(sidebar.row("slots", "pc2")).toMatchObject({ ...offer, description: expect.stringMatching(/^out of VM/) });
  });

  test("are offered nothing in a read-only pool", async () => {
    const { commands, sidebar } = await hostsOf(() => OFFLINE, { readOnly: true });
    expect([commands(), sidebar.row("slots", "pc2").commands]).toEqual([[], undefined]);
  });

  test("have no row if there is none, but have one beside a fleet if that is not known", async () => {
    expect((await hostsOf(() => FINE)).page().total).toBe(0);
    const down = () => expect.fail("It is down.");
    expect((await hostsOf(down)).page().total).toBe(0);
    const { row } = await hostsOf(down, {}, true);
    expect(row("Hosts out of VM service")).toMatchObject({ status: "failed", description: "not known · campus" });
  });
});
