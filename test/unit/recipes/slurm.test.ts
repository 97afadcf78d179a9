import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { slurmSchema } from "../../../server/src/pools/settings/slurm";
import { slurmRecipe } from "../../../server/src/recipes/slurm";
import { folderOf, nodeAdminCommand, slurmConfOf } from "../../../server/src/recipes/slurm/layout";

const SINGLE_USER = { form: "single-user", folder: "/home/me/slurm/", account: "me" };

const parse = (answers) => slurmRecipe.options.safeParse({ head: "slurm.example.org", ...answers });
const make = (answers = {}) => slurmRecipe.make(parse(answers).data);
const textOf = (setup, ending) => setup.files.find(({ path }) => path.endsWith(ending))?.text;

test.for([{}, SINGLE_USER, { makeRoom: true, features: { big: "Memory > 9" } }])(
  "with %j, the controller finds what the recipe wrote",
  (answers) => {
    const setup = make(answers);
    const settings = slurmSchema.parse(setup.settings.entry);
    const { program, args } = nodeAdminCommand(settings, "drain", "guest-1x0", "idle");
    const used = [`${folderOf(settings)}/pilot`, program === "sudo" ? args[1] : program];
    expect(setup.files.filter(({ mode }) => mode === 0o755).map(({ path }) => path)).toEqual(
      expect.arrayContaining(used),
    );
    expect(setup.files.map(({ path }) => path)).toContain(slurmConfOf(settings) ?? "/etc/slurm/slurm.conf");
  },
);

test("the placeholders declare the largest shape, and the partition the longest job", () => {
  const answers = { cores: 64, memoryGiB: 0.5, gpus: 4, pilots: 3, jobHours: 1.5, features: { big: "true" } };
  const setup = make({ ...answers, partition: "night" });
  expect(textOf(setup, "poolkeeper-guest.conf")).toContain(
    "NodeName=guest-placeholder[1-3] CPUs=64 RealMemory=512 Gres=gpu:4 Features=poolkeeper_guest,big State=FUTURE",
  );
  expect(textOf(setup, "poolkeeper-guest.conf")).toMatch(/^PartitionName=night .*MaxTime=90 /m);
  expect(textOf(setup, "/slurm.conf")).toContain("GresTypes=gpu");
  expect(setup.settings.entry).toMatchObject({ partition: "night", caps: { pilots: 3, cores: 192 }, jobHours: 1.5 });
});

test("an existing cluster keeps its slurm.conf and its default partition", () => {
  const setup = make({ cluster: "existing" });
  expect(textOf(setup, "/slurm.conf")).toBeUndefined();
  expect(textOf(setup, "poolkeeper-guest.conf")).not.toContain("Default=");
});

test("execute nodes get no means to change other nodes", () => {
  const machines = make().files.flatMap(({ path, machine }) => (path.endsWith("/admin") ? [machine] : []));
  expect(machines).toEqual(["slurm-head"]);
});

test("the single-user form stays in its folder, and needs no root", () => {
  const { files, instructions } = make(SINGLE_USER);
  expect(files.filter(({ path, owner }) => !path.startsWith("/home/me/slurm/") || owner !== "me")).toEqual([]);
  expect(JSON.stringify(instructions)).not.toMatch(/sudo|systemctl/);
});

test.skipIf(process.platform !== "linux")("every script parses", () => {
  const scripts = [make(), make(SINGLE_USER)].flatMap(({ files }) =>
    files.filter(({ path }) => !/\.conf$|sudoers/.test(path)),
  );
  expect(scripts.length).toBeGreaterThan(8);
  for (const { path, text } of scripts) expect(spawnSync("bash", ["-n"], { input: text }).status, path).toBe(0);
});

test.for([
  ["account", { account: "root" }],
  ["account", { account: "ALL" }],
  ["head", { head: "a b" }],
  ["name", { name: "default" }],
  ["partition", { partition: "Default" }],
  ["folder", { form: "single-user" }],
  ["folder", { folder: "/home/me" }],
  ["makeRoom", { ...SINGLE_USER, makeRoom: true }],
  ["cluster", { ...SINGLE_USER, cluster: "existing" }],
  ["jobHours", { jobHours: 10_000 }],
])("%s is refused in %j", ([field, answers]) => {
  expect(parse(answers).error?.issues.map(({ path }) => path[0])).toEqual([field]);
});
