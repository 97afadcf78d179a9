import { expect, test } from "vitest";
import { nodeAdminCommand } from "../../server/src/recipes/slurm/layout";
import { shareSlurmLab, soon } from "./slurm-pilot-support.mjs";

let lab, pilots;
shareSlurmLab({ answers: { form: "single-user" } }, (...given) => ([lab, pilots] = given));

test("with no root at all, a job runs across hosts, and the pilots retire", async () => {
  const all = await Promise.all(["ep1", "ep1", "ep2"].map((on) => pilots.start({ on, limits: [100, 600, 600] })));
  const script = "srun sh -c 'echo $(id -un) $(hostname -s)' | sort";
  expect(await pilots.outputOf("pilot", script, "-N3")).toEqual(["pilot ep1", "pilot ep1", "pilot ep2"]);
  for (const host of ["head", "ep1"]) {
    expect(await lab.output("ps", ["-u", "root", "-o", "comm="], { host })).not.toMatch(/slurm|munge|sudo/);
  }

  for (const { node } of all) {
    const { program, args } = nodeAdminCommand(lab.settings, "drain", node, "idle");
    await lab.output(program, args, { user: "pilot" });
  }
  for (const pilot of all) expect((await pilots.ending(pilot)).kind).toBe("clean");
  expect(await pilots.nodes()).toEqual([]);
  await soon(() => pilots.leftOn("ep1")).toEqual([]);
});

test.for([
  [[], "evicted"],
  [["-fast"], "killed"],
])("no process survives condor_vacate_job %j", async ([how, kind]) => {
  const job = await pilots.job("pilot");
  const pilot = await pilots.start({ on: "ep1" });
  await soon(job.runs).toBe(1);
  await lab.output("condor_vacate_job", [...how, pilot.id], { user: "pilot" });
  expect((await pilots.ending(pilot)).kind).toBe(kind);
  if (kind === "evicted") await soon(job.state).toBe("PENDING");
  await soon(() => pilots.leftOn("ep1")).toEqual([]);
});

test("where nothing could keep hold of its processes, a pilot does not start", async () => {
  await lab.output("chmod", ["700", "/usr/bin/unshare"], { host: "ep2", user: "root" });
  const ending = await pilots.ending(await pilots.submit({ on: "ep2" }));
  expect(ending).toEqual({ kind: "failed", cause: expect.stringContaining("may not make namespaces") });
});

test("start can be run twice, and stops what it started", async () => {
  const start = (...args) => lab.output(`${lab.settings.folder}/start`, args, { user: "pilot" });
  const daemons = async () => (await lab.run("pgrep", ["-c", "-r", "D,R,S", "-x", "munged|slurmctld"])).stdout;
  await start();
  expect(await daemons()).toBe("2\n");
  await start("stop");
  await soon(daemons).toBe("0\n");
  await lab.startSlurmctld();
});
