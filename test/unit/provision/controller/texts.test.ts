import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { review } from "../../../../server/src/pools/actions/jobs/submit-file";
import { parseSettings } from "../../../../server/src/pools/settings/parse";
import { layoutOf } from "../../../../server/src/provision/controller/install/layout";
import { settingsText, startText, submitText } from "../../../../server/src/provision/controller/install/texts";
import { temporaryFolder } from "../../../support/temporary-folder";

const tag = { kind: "slurm", name: "a", account: "pilot" };
const campus = { name: "campus", collector: "cm.test", ssh: "pilot@ap.test", deadline: 30 };

function translated(ssh) {
  const guest = { account: "pilot", pool: "campus", partition: "p", caps: { pilots: 1, cores: 1 }, ssh };
  const slurm = ["a", "b"].map((name) => ({ ...guest, name }));
  const text = JSON.stringify({ version: 1, controller: { interval: 5 }, pools: [campus, { name: "other" }], slurm });
  const duty = { tag, pool: { name: "campus", settings: campus } };
  return parseSettings(settingsText(parseSettings(text, "here"), duty, "ap.test"), "there");
}

test("the access point gets the one duty, with its pool made local and its schedd named", () => {
  const { pools, slurm, controller } = translated("pilot@ap.test");
  expect(pools).toEqual([{ name: "campus", collector: "cm.test", deadline: 30 }]);
  expect(slurm).toMatchObject([{ name: "a", schedd: "ap.test" }]);
  expect([slurm[0].ssh, controller]).toEqual([undefined, { interval: 5 }]);
});

test("a duty's way to a third host is kept", () => {
  expect(translated("slurm.test").slurm[0].ssh).toBe("slurm.test");
});

test("the start script takes paths and variables as they are", () => {
  const home = join(temporaryFolder(), `it's "$HOME" \`id\``);
  const layout = layoutOf(tag, home);
  mkdirSync(layout.folder, { recursive: true });
  writeFileSync(layout.bundle, "console.log(JSON.stringify([process.argv[4], process.env.X_CONF]))");
  const script = startText(layout, process.execPath, { home, env: { X_CONF: "$(id) *" } }, "job:1");
  expect(JSON.parse(execFileSync("sh", ["-c", script], { encoding: "utf8" }))).toEqual([layout.settings, "$(id) *"]);
});

test("the start script sets a full file of errors aside", () => {
  const home = temporaryFolder();
  const layout = layoutOf(tag, home);
  mkdirSync(layout.folder, { recursive: true });
  writeFileSync(layout.bundle, "console.error('new')");
  writeFileSync(layout.errors, Buffer.alloc(2 << 20));
  execFileSync("sh", ["-c", startText(layout, process.execPath, { home, env: {} }, "job:1")]);
  expect([readFileSync(layout.errors, "utf8"), statSync(`${layout.errors}.1`).size]).toEqual(["new\n", 2 << 20]);
});

test("the controller's submit file is clean under the checker", () => {
  const { jobs, consequences } = review("job", Buffer.from(submitText(tag, layoutOf(tag, "/home/pilot"))), undefined);
  expect([jobs, consequences.filter((line) => line.startsWith("Warning"))]).toEqual([1, []]);
});

function translatedFleet(vmPool, manager) {
  const guests = { name: "guests", ...vmPool };
  const vms = [{ name: "f", account: "pilot", vmPool: "guests", image: "/g.qcow2", caps: { guests: 1 }, manager }];
  const settings = parseSettings(JSON.stringify({ version: 1, pools: [campus, guests], vms }), "here");
  const [pool, other] = [campus, guests].map((each) => ({ name: each.name, settings: each }));
  const duty = { tag: { ...tag, kind: "vms", name: "f" }, pool, otherPools: [other] };
  const there = parseSettings(settingsText(settings, duty, "ap.test"), "there");
  return [there.pools[1].ssh, there.vms[0].manager];
}

test.each([
  [{ collector: "vm.test", ssh: campus.ssh }, "vm.test", [undefined, "vm.test"]],
  [{ collector: "vm.test" }, campus.ssh, [undefined, undefined]],
  [{ ssh: "vm.test" }, undefined, ["vm.test", undefined]],
  [{ ssh: "vm.test" }, campus.ssh, ["vm.test", campus.ssh]],
])("a fleet's VM pool %j and manager %s are as they look from the access point", (vmPool, manager, there) => {
  expect(translatedFleet(vmPool, manager)).toEqual(there);
});

test("a VM pool that is only this machine's own cannot be handed to another host", () => {
  expect(() => translatedFleet({})).toThrow(/Give it a "collector"/);
});
