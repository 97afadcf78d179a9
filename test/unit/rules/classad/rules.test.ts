import { describe, expect, test } from "vitest";
import { expectFindings } from "../config/check";

/** By rule: what it flags in a slot's START, each with its fix if it has one, and what it accepts. */
const CASES = {
  "misspelt-attribute": {
    flags: [
      ["«LoadAgv» < 0.3", "LoadAvg"],
      ["TARGET.«RequestMemroy» < Memory", "RequestMemory"],
      ["«TRAGET».RequestCpus > 1", "TARGET"],
    ],
    accepts: ["TARGET.WantsLongRun", "[ Memry = 1; b = Memry ].b", "countMatches(Memry > 1, AvailableGPUs) > 0"],
  },
  "removed-attribute": { flags: [["TARGET.«CkptArch» =?= Arch"]], accepts: ["TARGET.JobUniverse == 5"] },
  "wrong-side": {
    flags: [
      ["«MY».RequestMemory < 100", "TARGET"],
      ["«TARGET».KeyboardIdle > 60", "MY"],
    ],
    accepts: [
      "MY.JobUniverse == TARGET.JobUniverse",
      "MY.Invented",
      "MY.MemoryUsage > Memory",
      "RequestMemory < Memory",
    ],
  },
  "undefined-comparison": {
    flags: [
      ["(Site) «==» (UNDEFINED)", "=?="],
      ["undefined «!=» Site", "=!="],
      ["Site «==» null", "=?="],
    ],
    accepts: ["Site is undefined", 'Site == "undefined"'],
  },
  "is-defined": {
    flags: [["Site «is defined»", "isnt undefined"], ["Site«=!=DEFINED»", " is undefined"], ["«defined» == Site"]],
    accepts: ["Site is undefined"],
  },
  "unquoted-string": {
    flags: [
      ["State != «Owner»", '"Owner"'],
      ["OpSys == «linux»", '"LINUX"'],
      ["TARGET.JobUniverse == «vanilla»", "5"],
      ["TARGET.Owner =?= «carol»"],
      ["TARGET.Campus == «north»"],
      ["TARGET.Campus == «'North Hall'»", '"North Hall"'],
      ["Machine == «node1.example.org»"],
    ],
    accepts: [
      "TARGET.Owner == MachineKeeper",
      "TARGET.Owner == MY.keeper",
      'site == "x"',
      "Name == Machine",
      "Name is null",
      "TARGET.Campus == campus",
    ],
  },
  "impossible-value": {
    flags: [
      ['State == «"Claim"»', '"Claimed"'],
      ['Activity =?= «"idle"»', '"Idle"'],
      ['«"Busy"» != State'],
      ["TARGET.JobStatus == «9»"],
      ['Arch == «"X86-64"»', '"X86_64"'],
    ],
    accepts: ['Activity == "idle"', 'OpSys == "HAIKU"', 'State == "$(ELSEWHERE)"'],
  },
  "type-mismatch": {
    flags: [
      ['TARGET.JobStatus == «"idle"»', "1"],
      ['Memory > «"2048"»', "2048"],
      ['(Cpus > 1) =?= «"true"»', "true"],
      ["TARGET.Owner == «1001»", '"1001"'],
      ['TARGET.Owner == "a" || «"b"»'],
      ['size(«Name» + "x") > 1'],
      ['«"False"»', "False"],
    ],
    accepts: ['Invented == "1"', "(Cpus > 1) == 1", 'ifThenElse(Cpus > 1, 1, "a") == "a"', "Memory > $(ELSEWHERE)"],
  },
  "unknown-function": {
    flags: [["«ifThenEsle»(a, b, c)", "ifThenElse"], ["«isDefined»(Site)"]],
    accepts: ["IFTHENELSE(a, b, c)", "$(ELSEWHERE)(1)", "lookUp(1)\nCLASSAD_USER_LIBS = /usr/lib/site.so"],
  },
  "argument-count": {
    flags: [["«time»(1) > 0"], ['«regexp»("a")']],
    accepts: ["ifThenElse($(ELSEWHERE))", 'regexp("a", Name, "i")'],
  },
  "invalid-pattern": {
    flags: [['regexp(«"(a|b"», Name)'], ['stringList_regexpMember(«"*.org"», Name)']],
    accepts: ['regexp("^slot\\d+@", Name)', 'regexp("($(ELSEWHERE)", Name)', 'regexp("a # (", Name, "x")'],
  },
  "fallback-precedence": {
    flags: [["a «?:» 0 > 5"], ["2 * a «?:» 1"], ["a «?:» b ? c : d"]],
    accepts: ["(a ?: 0) > 5", "a ?: b ?: c", "a ? : 0 > 5", "a ? b ?: c : d"],
  },
};

describe.each(Object.entries(CASES))("%s", (code, { flags, accepts }) => {
  test.each(flags)("flags %s", (marked, fix = undefined) => {
    expect(expectFindings(code, `START = ${marked}\n`)[0].fix?.text).toBe(fix);
  });
  test.each(accepts)("accepts %j", (text) => {
    expect(expectFindings(code, `START = ${text}\n`)).toEqual([]);
  });
});

test.each([
  ["unknown-function", "«countMatches»(true, {}) > 0"],
  ["removed-attribute", "TARGET.CkptArch =?= Arch"],
  ["fallback-precedence", "a «?:» 0 > 5"],
])("%s judges by the release", (code, marked) => {
  expectFindings(code, `START = ${marked}\n`, { release: "9.0" });
});

test("a branch for another release is not judged by this one", () => {
  expectFindings("removed-attribute", "if version < 9.0\nSTART = TARGET.CkptArch =?= Arch\nendif\n");
});

test("a site's declared attribute is no slip", () => {
  expectFindings("misspelt-attribute", "START = Memori > 1\n", { site: { attributes: { machine: { Memori: {} } } } });
});
