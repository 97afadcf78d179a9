// Real Jupyter servers on a full pool with a long queue. All that is set up for them comes from the recipe.
import { spawn } from "node:child_process";
import { afterAll, beforeEach, expect, test } from "vitest";
import { addJupyter } from "../lab/jupyter.mjs";
import { startNotebookLab } from "../lab/notebooks.mjs";
import { waitFor } from "../lab/wait.mjs";
import { JUPYTER_VERSION } from "../setup/jupyter.mjs";
import { orSkip } from "../setup/or-skip.mjs";

const ANSWERS = { cores: 1, memoryMiB: 1024, placeholders: { count: 1 } };
const PLACEHOLDER = 'PoolkeeperKind =?= "interactive"';
const SOON = { timeout: 60_000, interval: 250 };

let lab, starting, serverAt, settings;

async function start() {
  lab = await startNotebookLab({ config: ["NUM_CPUS = 4", "QUEUE_SUPER_USERS = $(QUEUE_SUPER_USERS), pilot"] });
  serverAt = await addJupyter(lab);
  const setup = lab.recipe(ANSWERS);
  await lab.follow(setup);

  settings = await lab.writeSettings({ [setup.settings.list]: [setup.settings.entry], controller: { interval: 5 } });
  // It ends with the lab.
  const [file, args, { env }] = lab.command("node", [lab.bundle, "run", "--settings", settings], { user: "pilot" });
  spawn(file, args, { env, stdio: "ignore" });
  await waitFor(
    "a placeholder to run",
    async () => (await jobs(`${PLACEHOLDER} && JobCurrentStartExecutingDate > 0`))[0],
  );
  await lab.fill(2);
}

beforeEach((context) => orSkip(context, (starting ??= start())));
afterAll(() => lab?.stop());

async function jobs(constraint) {
  const id = 'strcat(ClusterId, ".", ProcId)';
  return (await lab.output("condor_q", ["-allusers", "-constraint", constraint, "-af", id]))
    .split("\n")
    .filter(Boolean);
}

async function submit(port) {
  const server = serverAt(port, "MY.IsNotebook = true");
  const [id] = (await lab.output("condor_submit", ["-terse", "-"], { user: "alice", input: server.submitText })).split(
    " ",
  );
  return { ...server, id };
}

async function expectToAnswer({ get }) {
  const about = await waitFor("Jupyter to answer", () => get("/api"), { timeoutMs: 120_000, intervalMs: 500 });
  expect(about).toEqual({ status: 200, body: { version: JUPYTER_VERSION } });
  expect(await get("/api/contents")).toMatchObject({ status: 200, body: { type: "directory" } });
}

async function expectBatchUndisturbed() {
  expect(await jobs('Owner == "bob" && JobStatus == 1 && NumShadowStarts > 0')).toEqual([]);
  expect((await jobs('Owner == "bob" && JobStatus == 1')).length).toBeGreaterThan(190);
}

test("a server on the reserved slot answers HTTP", async () => {
  await expect.poll(() => lab.slots("PartitionableSlot", "NotebookSlot", "Cpus"), SOON).toEqual(["false 0", "true 1"]);
  const server = await submit(8801);
  await expectToAnswer(server);
  await expect.poll(() => lab.slots(`JobId == "${server.id}"`, "NotebookSlot"), SOON).toEqual(["true"]);
  await expectBatchUndisturbed();
});

test("with that slot taken too, a server started through the controller's placeholder answers HTTP", async () => {
  const [placeholder] = await jobs(PLACEHOLDER);
  const server = await submit(8802);
  const { stdout, stderr } = await lab.poolkeeper([
    "now",
    server.id,
    "--yes",
    "--settings",
    settings,
    "--format",
    "json",
  ]);
  expect(stdout, stderr).not.toBe("");
  expect(JSON.parse(stdout)).toMatchObject({ outcome: "started", victims: [{ id: placeholder }] });
  await expectToAnswer(server);
  await expectBatchUndisturbed();
  await waitFor("another placeholder to be queued", async () =>
    (await jobs(PLACEHOLDER)).some((id) => id !== placeholder),
  );
});
