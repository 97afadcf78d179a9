import { describe, expect, test } from "vitest";
import { showUnknown } from "../../../server/src/macro/unknown";
import { read } from "./read";

const shown = (value) => value && showUnknown(value.text);
const argumentsOf = (text, neighbours?) =>
  read(text, neighbours).queues.map((queue) => shown(queue.value("arguments")));
const faultsOf = (text, neighbours?) =>
  read(text, neighbours).faults.map(({ kind, place }) => [kind, place.source.text.slice(place.start, place.end)]);

describe("queue lines", () => {
  test.each([
    ["queue", "count", 1, []],
    ["QUEUE 2 * 3", "count", 6, []],
    ["queue 0", "count", 0, []],
    ["queue $(jobs)", "count", undefined, []],
    ["queue 2 in (a, b c)", "in", 6, ["Item"]],
    ["queue x1 in [1::2] (a b c d)", "in", 2, ["x1"]],
    ["queue x in $(list)", "in", undefined, ["x"]],
    ["queue $(n) x in (a b)", "in", undefined, ["x"]],
    ["queue a,b from (\n1 2\n# no item\n\nelse = 4\n)", "from", 3, ["a", "b"]],
    ["queue a from items", "from", 2, ["a"]],
    ["queue a from items |", "from", undefined, ["a"]],
    ["queue a from -", "from", undefined, ["a"]],
    ["queue f matching files *.dat", "matching", undefined, ["f"]],
  ])("%j", (line, form, count, variables) => {
    const { queues, faults } = read(line, { items: "x\ny\n" });
    expect(faults).toEqual([]);
    expect(queues).toMatchObject([{ form, count, variables }]);
  });

  test("each sees the settings before it, and numbers its jobs on from the last", () => {
    expect(argumentsOf("arguments = $(x) $(Process)\nx = a\nqueue 2\nx = b\nqueue\nx = c")).toEqual(["a 0", "b 2"]);
  });

  test("each job has its own item and counters", () => {
    const [queue] = read("arguments = $(a)|$(b)|$(Row)|$(Step)\nqueue 2 a,b from (\n1 2 3\n4\n)").queues;
    expect([0, 1, 2].map((job) => shown(queue.value("arguments", job)))).toEqual(["1|2 3|0|0", "1|2 3|0|1", "4||1|0"]);
  });

  test("an item is traced to where it was typed", () => {
    const { queues, source } = read("arguments = $(x)\nqueue x in (\n first\n)");
    expect(queues[0].value("arguments").locate().start).toBe(source.text.indexOf("first"));
  });
});

describe("macros", () => {
  test.each([
    ["arguments = $(node)-$(given)", "<node>-<given>"],
    ["arguments = $(given:none)", "none"],
    ["arguments = $(Cluster:none)", "<Cluster>"],
    ["arguments = $INT(given) $Fn(given)", "<given> <given>"],
    ["arguments = $$(Name) $$([1 + 1])", "$$(Name) $$([1 + 1])"],
    ["arguments = a\nARGUMENTS = $(arguments) b", "a b"],
    ["arguments = $(arguments) b", "<arguments> b"],
    ["+Size = 3\narguments = $(MY.size)", "3"],
    ["arguments = a\nif defined given\narguments = b\nendif", "<arguments>"],
    ["arguments = a\nif version < 9.0\narguments = b\nendif", "a"],
  ])("%j", (text, expected) => {
    expect(argumentsOf(`${text}\nqueue`)).toEqual([expected]);
    expect(faultsOf(`${text}\nqueue`)).toEqual([]);
  });

  test("+X and MY.X are one setting", () => {
    const { settings, queues } = read("+A = 1\nmy.a = 2\nqueue");
    expect(settings.map(({ attribute }) => attribute)).toEqual(["A", "a"]);
    expect(queues[0].setting("+A")).toBe(settings[1]);
    expect(settings[1].previous).toBe(settings[0]);
  });

  test("a setting is expanded as at the next queue line, or at the end", () => {
    const description = read("a = $(x)\nx = 1\nqueue\nb = $(x)\nx = 2");
    expect(description.settings.map((each) => description.valueOf(each).text)).toEqual(["1", "1", "2", "2"]);
  });
});

describe("includes and templates", () => {
  test("an included file is read in place", () => {
    expect(argumentsOf("arguments = a\ninclude : more\nqueue", { more: "arguments = $(arguments) b\n" })).toEqual([
      "a b",
    ]);
  });

  test.each(["include : absent", "include command : more", "include : more |", "use template : site"])(
    "%j may set anything",
    (line) => {
      expect(read(`queue\n${line}\nqueue`)).toMatchObject({
        faults: [],
        queues: [{ partial: false }, { partial: true }],
      });
    },
  );

  test("a command is not taken for a file", () => {
    expect(argumentsOf("include command : more\nqueue", { more: "arguments = a\n" })).toEqual([undefined]);
  });
});

describe("faults", () => {
  test.each([
    ["universe vanilla", "syntax", "universe vanilla"],
    ["request memory = 1", "syntax", "request memory = 1"],
    ["universe : vanilla", "syntax", "universe : vanilla"],
    ["queue x in (a,\nb)", "syntax", "queue x in (a,"],
    ["queue = 5", "queue", "queue = 5"],
    ["n = many\nqueue $(n)", "queue", "many"],
    ["queue x in [::0] (a)", "queue", "[::0]"],
    ["queue x from absent", "queue", "absent"],
    ["include : absent", "include", "absent"],
    ["include : itself", "include", "itself"],
    ["include : queues", "queue", "queue 3"],
    ["use role : submit", "template", "role"],
    ["if a > 1\nendif", "condition", "a > 1"],
    ["error : no", "error-statement", "error : no"],
    ["a = $(b)\nb = $(a)\narguments = $(a)\nqueue", "cycle", "$(a)"],
  ])("%j", (text, kind, blamed) => {
    const neighbours = { itself: "include : itself\n".repeat(2), queues: "queue 3\n" };
    expect(faultsOf(text, neighbours).at(0)).toEqual([kind, blamed]);
  });

  test.each([
    "if false\nstray\nendif",
    "if defined given\nerror : no\ninclude : absent\nendif",
    "a = $(b)\nb = $(a)\nqueue",
  ])("%j has none", (text) => {
    expect(faultsOf(text, {})).toEqual([]);
  });

  test.each([
    ["queue = 5", "queue 5"],
    ["Queue5", "queue 5"],
    ["qeue 2", "queue 2"],
    ["universe: vanilla", "universe = vanilla"],
    ["queue\u00A02", "queue 2"],
    ["\u200Bqueue\u202F2", "queue 2"],
  ])("%j is mended to %j", (text, mended) => {
    expect(read(text).faults.map(({ fix }) => fix.text)).toEqual([mended]);
  });
});
