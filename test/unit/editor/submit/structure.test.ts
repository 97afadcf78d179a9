import { describe, expect, it } from "vitest";
import { SymbolKind } from "vscode-languageserver";
import { readAds } from "../../../../server/src/classad/ad-reader";
import * as submit from "../../../../server/src/editor/submit";
import { UserError } from "../../../../server/src/text/errors";
import { at, withRanges } from "./support";

const fileOf = (text) => at(text)[0];

describe("definitionsAt", () => {
  it.each([
    "«a» = 1\narguments = $(‸A)\nqueue",
    "a = 1\narguments = $(‸a)\n«a» = 2\nqueue\n",
    "arguments = $(‸a)\n«a» = 1\nqueue\nqueue\n«a» = 2\nqueue",
    "«a» = 1\na = $(‸a) 2\nqueue",
    "«n» = 1\nqueue $(‸n)\nn = 2",
    "«n» = 1\nif defined ‸n\nendif",
    "x = 1\narguments = $(‸x)\nqueue w, «x» from (\n1 2\n)",
    "arguments = $(‸Item)\n«queue» in (item)",
    "«+Site» = 1\narguments = $(MY.Si‸te)\nqueue",
    "arguments = $(‸a)\n«a» = 1",
    "arguments = $(‸Process)\nqueue",
  ])("finds the marks in %j", (text) => {
    const ranges = submit.definitionsAt(...at(text)).map(({ range }) => range);
    expect(withRanges(text, ranges)).toBe(text.replace("‸", ""));
  });

  it("leads into an included file", () => {
    const beside = { "/jobs/common.inc": "\nsize = 4\n" };
    expect(submit.definitionsAt(...at("include : common.inc\narguments = $(‸size)\nqueue", { beside }))).toMatchObject([
      { uri: "file:///jobs/common.inc", range: { start: { line: 1, character: 0 } } },
    ]);
  });
});

describe("outline", () => {
  it("tells commands, macros, attributes and queue lines apart", () => {
    const text = "executable = a\nsize = 1\n+Site = 2\nif true\nqueue 2 in (a, b)\nendif\nqueue from x.txt\nstray";
    expect(submit.outline(fileOf(text))).toMatchObject([
      { name: "executable", kind: SymbolKind.Property, detail: "a" },
      { name: "size", kind: SymbolKind.Variable },
      { name: "+Site", kind: SymbolKind.Field },
      { name: "if true", children: [{ name: "queue 2 in (a, b)", kind: SymbolKind.Event, detail: "4 jobs" }] },
      { name: "queue from x.txt", detail: undefined },
    ]);
  });
});

describe("foldingRanges", () => {
  it("folds a branch and a queue line's list", () => {
    expect(submit.foldingRanges(fileOf("if true\na = 1\nendif\nqueue from (\na\nb\n)\n"))).toEqual([
      { startLine: 0, endLine: 1 },
      { startLine: 3, endLine: 6 },
    ]);
  });
});

describe("jobAdText", () => {
  it("prints an ad that can be read back, with what decides a match first", () => {
    const text = submit.jobAdText(fileOf('executable = a\nrequest_memory = 2G\n+aSite = "x"\nqueue'));
    const names = text.match(/^\w+/gm)!.map((name) => name.toLowerCase());
    expect(text).toMatch(/^# The first job of "job.sub"/);
    const others = names.indexOf("requirements") + 1;
    expect(names.slice(0, others)).toEqual(["rank", "requestcpus", "requestdisk", "requestmemory", "requirements"]);
    expect(names.slice(others)).toEqual(names.slice(others).toSorted());
    expect(readAds(text).map((ad) => [ad.number("RequestMemory"), ad.string("aSite")])).toEqual([[2048, "x"]]);
  });

  it("fails with the cause if the file makes no job", () => {
    expect(() => submit.jobAdText(fileOf("executable = a"))).toThrow(UserError);
  });
});
