import { describe, expect, test } from "vitest";
import { showUnknown } from "../../../server/src/macro/unknown";
import { configurationOf } from "../../support/configuration";

const valueOf = (files, name, options) => showUnknown(configurationOf(files, options).value(name)?.text ?? "(unset)");
const root = (text, others) => ({ condor_config: text, ...others });
const WITH_DIRECTORY = "LOCAL_CONFIG_DIR = /etc/condor/config.d\n";

test.each([
  ["late expansion", "A = $(B)\nB = 1\nB = 2\n", "2"],
  ["self-reference", "A = x\nA = $(A) y\nA = $(a) z\n", "x y z"],
  ["a default", "A = 2 * $(MINUTE)\n", "2 * 60"],
  ["a name that nothing sets", "A = [$(B)]\n", "[]"],
  ["the first true branch", "if false\nA = 1\nelif version >= 25.7\nA = 2\nelse\nA = 3\n A = 4\nendif\n", "2"],
  ["a template with arguments", "use FEATURE : PartitionableSlot(2, 25%)\nA = $(SLOT_TYPE_2)\n", "25%"],
  ["functions", "N = 6 * 7\nP = /a/b.c\nA = $INT(N,%03d) $Fnx(P) $CHOICE(1,x,y) $SUBSTR(P,-3)\n", "042 b.c y b.c"],
  ["a detected value", "A = $(DETECTED_MEMORY) - 512\n", "<DETECTED_MEMORY> - 512"],
  ["what is computed from one", "A = $INT(DETECTED_MEMORY)\n", "<INT_DETECTED_MEMORY>"],
  ["the environment", "A = $ENV(HOME)\n", "<ENV_HOME>"],
  ["an undecidable if", "if $(IsSchedd)\nA = 1\nendif\n", "<A>"],
  ["what a command might set", "include command : /bin/probe\nA = $(B)\n", "<B>"],
  ["what only some daemon has", "STARTD.B = 1\nA = $(B)\n", "<B>"],
])("resolves %s", (_, text, value) => {
  expect(valueOf(root(text), "A")).toBe(value);
});

test("follows the release", () => {
  expect(valueOf(root("if version < 24.0\nA = old\nendif\n"), "A", { release: "23.0.3" })).toBe("old");
});

test("an example machine decides what depends on it, but the value is still the machine's", () => {
  const configuration = configurationOf(root("A = $INT(DETECTED_MEMORY)\n"), { machine: { DETECTED_MEMORY: "2048" } });
  expect(configuration.setting("A")).toMatchObject({ value: { text: "2048" }, unknown: true });
});

test("a local name wins over a subsystem, and that over the bare name", () => {
  const files = root("A = all\nSCHEDD.A = $(A) schedd\nSECOND.A = second\n");
  const readers = [{ subsystem: "STARTD" }, { subsystem: "SCHEDD" }, { subsystem: "SCHEDD", localName: "second" }];
  expect(readers.map((reader) => valueOf(files, "A", reader))).toEqual(["all", "all schedd", "second"]);
});

test("reads the folder in byte order, without its leftovers, and then the local file", () => {
  const names = ["9-b", "10-a", "Z", "a", ".hidden", "a~", "a.rpmnew", "a.bak"];
  const files = Object.fromEntries(names.map((name) => [`config.d/${name}`, `A = $(A) ${name}\n`]));
  const text = `${WITH_DIRECTORY}LOCAL_CONFIG_FILE = /etc/condor/local\nA = root\n`;
  expect(valueOf(root(text, { local: "A = $(A) local\n", ...files }), "A")).toBe("root 10-a 9-b Z a a.bak local");
});

test("a value keeps the chain of places that made it", () => {
  const files = root(`${WITH_DIRECTORY}use ROLE : Submit\n`, { "config.d/a": "DAEMON_LIST = $(DAEMON_LIST) STARTD\n" });
  const { definition } = configurationOf(files).setting("DAEMON_LIST");
  expect([definition.place.source.path, definition.grows]).toEqual(["/etc/condor/config.d/a", true]);
  expect(definition.previous.use).toMatchObject({
    template: { name: "Submit" },
    place: { source: { path: "/etc/condor/condor_config" } },
  });
});

test("only what is set after a command is sure", () => {
  const configuration = configurationOf(root("A = 1\ninclude : /bin/probe |\nB = 2\nC = $(A)\n"));
  expect(["A", "B", "C"].map((name) => configuration.setting(name).unknown)).toEqual([true, false, true]);
});

test("a local file is not missed if it may be optional", () => {
  const text = "LOCAL_CONFIG_FILE = /etc/condor/local\nREQUIRE_LOCAL_CONFIG_FILE = $ENV(STRICT)\n";
  expect(configurationOf(root(text)).reading.faults).toEqual([]);
});

test("a file that may not be opened is told of", () => {
  const { reading } = configurationOf("", { files: { read: () => "denied", list: () => undefined } });
  expect(reading.faults).toMatchObject([{ kind: "unreadable-file" }]);
});

test("a failing function quotes only the start of a long value", () => {
  const [{ message }] = configurationOf(root(`B = ${"x ".repeat(9000)}\nA = $INT(B)\n`)).setting("A").faults;
  expect(message.length).toBeLessThan(200);
});

describe("finds the tree of a file", () => {
  const checkout = {
    "/git/worker/condor_config": `${WITH_DIRECTORY}LOCAL_CONFIG_FILE = /etc/condor/hosts/$(HOSTNAME).conf\nROLE = worker\n`,
    "/git/worker/config.d/10": "A = $(ROLE) $(HOST)\n",
    "/git/worker/hosts/one.conf": "HOST = one\n",
    "/git/worker/hosts/two.conf": "HOST = two\n",
    "/git/worker/notes/stray.conf": "A = $(ROLE)\n",
    "/git/manager/condor_config": `${WITH_DIRECTORY}ROLE = manager\n`,
    "/git/manager/config.d/10": "A = $(ROLE)\n",
    "/git/rootless/config.d/10": "A = $(ROLE) $(B)\n",
    "/git/rootless/config.d/20": "B = sibling\n",
  };
  test.each([
    ["/git/manager/config.d/10", "manager"],
    ["/git/worker/config.d/10", "worker <HOST>"],
    ["/git/worker/hosts/two.conf", "worker two"],
    ["/git/worker/notes/stray.conf", "<ROLE>"],
    ["/git/rootless/config.d/10", "<ROLE> sibling"],
  ])("%s", (focus, value) => {
    expect(valueOf(checkout, "A", { focus })).toBe(value);
  });

  test("a path that leads out of a checkout is not missing", () => {
    const { reading, complete } = configurationOf({ "/git/condor_config": "include : /opt/site/extra\n" });
    expect([reading.faults, complete]).toEqual([[], false]);
  });
});

describe("gives up quickly", () => {
  const kinds = (files) => {
    const configuration = configurationOf(files, { focus: "condor_config" });
    return [...new Set([...configuration.reading.faults, ...configuration.expansionFaults()].map(({ kind }) => kind))];
  };
  const lines = (count, line) => Array.from({ length: count }, (_, n) => `${line(n)}\n`).join("");

  test.each([
    ["a macro bomb", root(lines(100, (n) => `B${n} = x$(B${n + 1})$(B${n + 1})`)), "too-large"],
    ["a value that doubles itself", root(`A = x\n${lines(100, () => "A = $(A)$(A)")}`), "too-large"],
    ["a value that repeats itself", root(`A = ${"x".repeat(900_000)}\nA = ${"$(A)".repeat(1000)}\n`), "too-large"],
    ["an argument that holds itself", root(`use FEATURE : PartitionableSlot(${"$(1)".repeat(2000)})\n`), "too-large"],
    ["templates without end", root(`use ROLE : ${"Submit(".repeat(100_000)}\n`), "too-large"],
    [
      "a bomb in a condition",
      root(`${lines(60, (n) => `B${n} = x$(B${n + 1})$(B${n + 1})`)}${lines(3000, () => "if $(B0)\nendif")}`),
      "too-large",
    ],
    ["an endless chain", root(lines(20_000, (n) => `B${n} = $(B${n + 1})`)), "too-large"],
    ["a cycle through a function", root("A = $INT(B)\nB = $(A)\n"), "cycle"],
    ["a file that includes itself twice", root(lines(2, () => "include : /etc/condor/condor_config")), "include-loop"],
    [
      "files that each include the next thrice",
      root(
        "include : /etc/condor/0\n",
        Object.fromEntries(
          Array.from({ length: 18 }, (_, n) => [n, lines(3, () => `include ifexist : /etc/condor/${n + 1}`)]),
        ),
      ),
      "unreadable-file",
    ],
    ["a device", root("include : /dev/zero\n"), "unreadable-file"],
  ])("on %s", (_, files, kind) => {
    expect(kinds(files)).toContain(kind);
  });
});
