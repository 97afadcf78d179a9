import { execFileSync, spawn } from "node:child_process";
import { expect, test } from "vitest";
import { BUNDLE, poolkeeper } from "../../support/command.ts";
import { editorOn } from "../../support/lenses.mjs";
import { temporaryFolder } from "../../support/temporary-folder.ts";

const slot = (name, memory, more = "") =>
  `MyType = "Machine"\nName = "slot1@${name}"\nMachine = "${name}"\nArch = "aarch64"\nOpSys = "LINUX"\nDisk = 9999999\n` +
  `Memory = ${memory}\nFileSystemDomain = "site"\nHasFileTransfer = true\nStart = true\nRequirements = START\n${more}\n`;
const job = (proc, owner, status) =>
  `MyType = "Job"\nGlobalJobId = "ap#1.${proc}#1"\nClusterId = 1\nProcId = ${proc}\nOwner = "${owner}"\nJobStatus = ${status}\n\n`;
const FILES = {
  "pool.ads":
    slot("a", 1000) +
    slot("b", 4000, "Rack = 7\n") +
    slot("c", 8000, 'Start = TARGET.Project =!= "x"\n') +
    job(0, "alice", 1) +
    job(1, "bob", 1) +
    job(2, "bob", 5),
  "poolkeeper.jsonc": JSON.stringify({ version: 1, pools: [{ name: "friday", snapshot: "pool.ads" }] }),
};
const submit = (lines) => `executable = x\nrequest_memory = 500\n${lines}\nqueue\n`;
const AGE = expect.stringMatching(/: recorded .* · reload$/);

async function start(files = {}, { load = true } = {}) {
  const folder = temporaryFolder({ ...FILES, ...files });
  const server = spawn(process.execPath, [BUNDLE, "lsp"], { env: { HOME: folder } });
  const editor = await editorOn(server, folder);
  if (load) await editor.load("friday");
  const children = () =>
    execFileSync("ps", ["-A", "-o", "ppid="], { encoding: "utf8" })
      .split("\n")
      .filter((parent) => Number(parent) === server.pid).length;
  return { ...editor, children };
}

test("until a pool is loaded, one lens offers it and the server starts no process", async () => {
  const editor = await start({}, { load: false });
  const config = await editor.open("a.conf", "X = 1\nSTART = true\nPREEMPT = false\n");
  const file = await editor.open("a.sub", submit("requirements = Memory > 1"));
  expect(await config.lenses()).toMatchObject([
    { range: { start: { line: 1 } }, command: { command: "poolkeeper.loadPool" } },
  ]);
  expect(await file.titles()).toEqual(["3: Load a pool to see which slots this matches"]);
  expect(await file.hints()).toEqual([]);
  expect(await (await editor.open("b.conf", "X = 1\n")).lenses()).toEqual([]);
  expect(editor.children()).toBe(0);

  await editor.load("friday");
  expect(editor.children()).toBe(1);
  await expect.poll(editor.refreshes, { timeout: 30_000 }).toBeGreaterThan(0);
  expect(await file.titles()).toEqual(["3: matches 3 of 3 slots in friday", AGE]);
});

test("the count and each clause's follow the typing, and a click names the slots", async () => {
  const file = await (await start()).open("a.sub", submit("requirements = (Memory > 2000) && \\\n  Rack == 7"));
  expect(await file.titles()).toEqual(["3: matches 1 of 3 slots in friday", AGE]);
  expect(await file.hints()).toMatchObject([
    { label: "2 slots", position: { line: 2, character: 30 } },
    { label: "1 slot", position: { line: 3, character: 11 } },
  ]);
  const { text } = await file.click();
  expect(text).toContain("Could start it now (1):\n  slot1@b\n");
  expect(text).toContain("Rack == 7  (for want of Rack on 2)");

  await file.type(submit("+Big = Memory > 2000 && Memory < 5000\nrequirements = Big"));
  expect(await file.hints()).toMatchObject([{ label: "1 slot" }]);
  await file.type(submit("requirements = Memory >"));
  expect((await file.titles())[0]).toMatch(/^3: no count: .*no expression/);
});

test.each([
  ["should_transfer_files = NO", /^4: matches 3 of 3/],
  ["arguments = $(input)", /^4: matches 3 of 3/],
  ['+Note = "$(note)"', /^4: matches 3 of 3/],
  ['+Project = "x"', /^4: matches 2 of 3/],
  ['+Project = "$(project)"', /no count: Project depends on <project>/],
  ['requirements = Machine == "$(host)"', /no count: Requirements depends on <host>/],
  ["requirements = Memory > $(least)", /no count: .*<least>/],
  ["include command : ./more", /no count: .*not read here/],
  ["universe = local", /no count: .*needs no slot/],
  ["request_memory = $(m)\nqueue m in 2000, 9000\nrequest_memory = 1", /^4: the first job matches 2 of 3/],
])("with %j", async (lines, expected) => {
  const file = await (await start()).open("a.sub", submit(lines));
  expect((await file.titles())[0]).toMatch(expected);
});

test("a policy's lens is for its effective value, and a snapshot knows only START's running one", async () => {
  const editor = await start({
    condor_config: "LOCAL_CONFIG_FILE =\nLOCAL_CONFIG_DIR = $(CONFIG_ROOT)/config.d\nWHO = bob\n",
    "config.d/10.conf": "",
    "config.d/20.conf": 'START = $(START) && Owner != "$(WHO)"\n',
  });
  const file = await editor.open("config.d/10.conf", 'SYSTEM_PERIODIC_REMOVE = Owner == "$(WHO)"\nSTART = true\n');
  expect(await file.titles()).toEqual([
    "1: would remove 2 of 3 jobs in friday · the running value is not known",
    AGE,
    "2: START, as config.d/20.conf:1 leaves it: would admit 1 of 2 idle jobs in friday · 1 fewer than the running value",
    AGE,
  ]);
  await expect
    .poll(async () => (await file.click()).text, { timeout: 30_000 })
    .toMatch(/Would remove \(2\):\n +ap#1\.1 +idle +bob\n +ap#1\.2 +held[^]*A snapshot does not record/);
});

const whatIf = (args, files) =>
  poolkeeper(["what-if", "--settings", "poolkeeper.jsonc", ...args], { files: { ...FILES, ...files } });
const json = (args, files) => JSON.parse(whatIf([...args, "--format", "json"], files).stdout);

test("the command takes a submit file, a file, a folder or assignments", () => {
  const files = {
    "a.sub": submit("requirements = Memory > 2000"),
    "d/p.conf": "START = false\nSYSTEM_PERIODIC_HOLD = true\n",
  };
  expect(json(["a.sub"], files)).toMatchObject([{ matching: 2, matches: [{ name: "slot1@b" }, { name: "slot1@c" }] }]);
  expect(json(["d"], files).map(({ counts }) => counts.affected)).toEqual([0, 2]);
  expect(json(["d/p.conf", "start"], files)).toMatchObject([{ knob: "START", change: { fewer: 2 } }]);
  expect(json(['SYSTEM_PERIODIC_HOLD_Mine=Owner == "$(ME)"', "ME=alice"])).toMatchObject([{ jobs: [{ id: "1.0" }] }]);
});

test.each([
  [["NUM_CPUS=4"], 2, /sets no policy/],
  [["START=true", "oops"], 2, /not KNOB=EXPR/],
  [["missing.conf"], 1, /missing\.conf/],
  [["START=Owner =="], 1, /cannot tell: this is no expression/],
])("the command refuses %j", (args, status, words) => {
  const result = whatIf(args);
  expect(result.stdout + result.stderr).toMatch(words);
  expect(result.status).toBe(status);
});
