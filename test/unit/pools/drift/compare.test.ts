import { describe, expect, test } from "vitest";
import { findDrift } from "../../../../server/src/pools/drift/compare";
import { sidesOf, unifiedDiff } from "../../../../server/src/pools/drift/diff";
import { configurationOf } from "../../../support/configuration";

const ROOT = "/etc/condor/condor_config, line 1";
const knob = (name, raw, origin = ROOT, value = raw) => ({ name, raw, value, origin });
const detected = (facts) => Object.entries(facts).map(([name, value]) => knob(name, value, "<Detected>"));
const BASE = [
  ...detected({ SUBSYSTEM: "STARTD", LOCALNAME: "STARTD", CONFIG_ROOT: "/etc/condor", DETECTED_MEMORY: "8000" }),
  knob("CONDOR_VERSION", "23.9.6", "<Default>"),
  knob("START", "True", "<Default>"),
];

/** One text is a root. */
function drift(files, knobs, { reconfigured = false } = {}) {
  const { tree, surroundings } = configurationOf(typeof files === "string" ? { condor_config: files } : files);
  return findDrift({ tree, ...surroundings }, { target: "startd/n", knobs: [...BASE, ...knobs], reconfigured });
}
const kinds = (...args) => drift(...args).differences.map(({ name, kind }) => `${name} ${kind}`);

describe("no drift comes of", () => {
  test.each([
    ["the machine's facts", "A = $(DETECTED_MEMORY) / 2", [knob("A", "8000 / 2")]],
    ["a fact that the machine lacks", "A = x$(IPV6_ADDRESS)", [knob("A", "x")]],
    ["the daemon's release", "if version >= 24.0\nA = new\nelse\nA = old\nendif", [knob("A", "old")]],
    ["a default that its build has otherwise", "A = $(LIBEXEC)", [knob("A", "/x"), knob("LIBEXEC", "/x", "<Default>")]],
    ["extending such a default", "LIBEXEC = $(LIBEXEC)/y", [{ ...knob("LIBEXEC", "/x/y"), builtIn: "/x" }]],
    ["a default that is spelt out", "START = True", []],
    ["its own prefix", "A = 1\nstartd.a = 2", [knob("STARTD.A", "2")]],
    ["another daemon's prefix", "SCHEDD.A = 1", [knob("SCHEDD.A", "2")]],
    ["its local name", "A = 1\nSTARTD.A = 2\nGPU.A = 3", [...detected({ LOCALNAME: "GPU" }), knob("GPU.A", "3")]],
    ["chance", "A = $RANDOM_INTEGER(1,9)", [knob("A", "$RANDOM_INTEGER(1,9)", ROOT, "4")]],
    ["the environment", "A = $ENV(X)\nB = $(A)", [knob("A", "$ENV(X)", ROOT, "x"), knob("B", "$(A)", ROOT, "x")]],
    ["layout within a value", "A @=x\n   a\n\n b\n@x", [knob("A", "a\nb")]],
    ["an empty value", "A =", []],
    ["the master's marks", "", [knob("ANCESTOR_48", "54:1:2", "<Environment>")]],
  ])("%s", (_, text, knobs) => {
    expect(drift(text, knobs)).toMatchObject({ drifted: false, differences: [] });
  });

  test("where the copy is kept, and the installed files are not read in its place", () => {
    const root = "A = $(CONFIG_ROOT)/a\ninclude : /opt/htc/more\n";
    const files = { "/srv/copy/condor_config": root, "/srv/copy/more": "B = 1", "/opt/htc/more": "B = 2" };
    expect(kinds(files, [...detected({ CONFIG_ROOT: "/opt/htc" }), knob("A", "/opt/htc/a"), knob("B", "1")])).toEqual(
      [],
    );
  });
});

test("a change, an addition and a removal each have both sides and their origins", () => {
  const local = "/etc/condor/config.d/99-local, line 3";
  expect(drift("A = 2\nB = 1", [knob("A", "1"), knob("C", "1", local)]).differences).toMatchObject([
    { name: "A", running: { value: "1", origin: ROOT }, tree: { value: "2", origin: "condor_config:1" } },
    { name: "B", needs: "reconfig", running: { value: null, origin: null } },
    { name: "C", kind: "changed", running: { origin: local }, tree: { value: null } },
  ]);
});

test("a knob needs a restart when only a macro in it has changed", () => {
  const found = drift("N = 8\nNUM_CPUS = $(N)", [knob("N", "4"), knob("NUM_CPUS", "$(N)", ROOT, "4")]);
  expect(found.differences[1]).toMatchObject({
    needs: "restart",
    remark: expect.stringMatching(/follows.*the startd/),
  });
  expect(sidesOf(found).running).toContain("\nNUM_CPUS = 4\n");
  expect(sidesOf(found).tree).toContain("\nNUM_CPUS = 8\n");
});

test("a reconfigured daemon's word on its own restart-only knobs is doubted", () => {
  const args = ["NUM_CPUS = 8\nJOB_QUEUE_LOG = /q", [knob("NUM_CPUS", "8"), knob("JOB_QUEUE_LOG", "/q")]];
  expect(drift(...args).unconfirmed).toEqual([]);
  expect(drift(...args, { reconfigured: true }).unconfirmed).toEqual(["NUM_CPUS"]);
});

test("what wins over the files is told apart, and counts in other knobs", () => {
  const knobs = [
    ...[knob("A", "env", "<Environment>"), knob("B", "$(A)", ROOT, "env"), knob("C", "1", "<Environment>")],
    ...[
      knob("D", "1", "<runtime>"),
      knob("E", "1", "/p/.config.STARTD.e, line 1"),
      knob("PERSISTENT_CONFIG_DIR", "/p"),
    ],
  ];
  expect(kinds("A = file\nB = $(A)\nPERSISTENT_CONFIG_DIR = /p", knobs)).toEqual([
    ...["A overridden", "C outside", "D overridden", "E overridden"],
  ]);
});

describe("beside a command", () => {
  const COMMAND = "include command : /bin/site\n";
  const FROM_IT = "/bin/site, line 1";
  test.each([
    ["what it set is shown, and used", `${COMMAND}B = $(A)`, [knob("A", "1", FROM_IT), knob("B", "1")], ["A outside"]],
    ["it may override a line", `A = 2\n${COMMAND}`, [knob("A", "1", FROM_IT)], ["A unknown"]],
    ["a later line overrides it", `${COMMAND}A = 2`, [knob("A", "1", FROM_IT)], ["A changed"]],
    ["a line that it left alone can change", `A = 2\n${COMMAND}`, [knob("A", "1")], ["A changed"]],
    ["a line can go", COMMAND, [knob("A", "1")], ["A changed"]],
    ["a line may extend it", `A = 1\n${COMMAND}A = $(A) 3`, [knob("A", "2 3")], ["A unknown"]],
    ["it may decide a branch", `${COMMAND}if defined X\nA = 1\nendif`, [], ["A unknown"]],
  ])("%s", (_, text, knobs, expected) => {
    expect(kinds(text, knobs)).toEqual(expected);
    expect(drift(text, knobs).drifted).toBe(expected.includes("A changed"));
  });
});

test("a fragment speaks only for the daemon's file of its name", () => {
  const own = "/etc/condor/config.d/site.conf, line 1";
  const knobs = [knob("A", "1", own), knob("B", "1", own), knob("C", "1"), knob("D", "1")];
  expect(kinds({ "/srv/site.conf": "A = 2\nD = 2" }, knobs)).toEqual([
    "A changed",
    "B changed",
    "C outside",
    "D unknown",
  ]);
});

test("a tree that the daemon would refuse is not compared", () => {
  expect(() => drift("A = 1\nnonsense\n", [])).toThrow(/would refuse.*\ncondor_config:2/);
});

test("what is only about secrets, or is a default, hides nothing", () => {
  const knobs = [knob("ANNEX_TOKEN_DOMAIN", "cm.example.org"), knob("PREEN_ARGS", "-m -r -v", "<Default>")];
  const { differences } = drift("A = cm.example.org -m -r -v", knobs);
  expect(differences[0].tree.value).toBe("cm.example.org -m -r -v");
});

test("a secret that differs is reported, and never shown", () => {
  const files = [
    ...["DB_PASSWORD = new-hush", "PART = $SUBSTR(DB_PASSWORD,1)", "COPY = x new-hush", "SITE_KEY = hush"],
    ...["URL = https://me:hush@example.org/", "HOOK = run --token=hush", "SEC_PASSWORD_FILE = /etc/pool"],
  ];
  const found = drift(files.join("\n"), [knob("DB_PASSWORD", "old-hush"), knob("X", "1", "/bin/x --secret=hush |")]);
  expect(found.differences).toHaveLength(8);
  expect(JSON.stringify(found) + unifiedDiff(found)).not.toContain("ush");
  expect(unifiedDiff(found)).toContain("+SEC_PASSWORD_FILE = /etc/pool");
});
