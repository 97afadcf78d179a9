import { describe, expect, test } from "vitest";
import { FUNCTIONS } from "../../../server/src/catalog/functions";
import { BUILTINS } from "../../../server/src/classad/functions";
import { evaluated } from "../../support/evaluation";

const my = '[Need = Cap >= 8; Gpus = {[Cap = 7.5], [Cap = 8.6]}; Start = Idle > 5 && TARGET.Owner == "ann"]';

test("the catalogue lists exactly the functions that are implemented", () => {
  expect(Object.keys(BUILTINS).sort()).toEqual(FUNCTIONS.map(({ name }) => name).sort());
});

/** One `expression  →  value` a line. */
const FAMILIES = {
  calls: String.raw`
    TOUPPER("a")  →  "A"
    noSuchFunction(1)  →  error
    size("a", "b")  →  error`,
  types: String.raw`
    int("12 apples")  →  12
    int(-2.9)  →  -2
    real("0x10")  →  16.0
    string(0.5)  →  "5.000000000000000E-01"
    string({1, parent.a})  →  "{ 1,'parent'.a }"
    bool("yes")  →  undefined
    isUndefined(Missing)  →  true`,
  numbers: String.raw`
    round(2.5)  →  2
    floor(undefined)  →  error
    pow(2, 10)  →  1024
    pow(2, -1)  →  0.5
    quantize(1500, 1024)  →  2048
    quantize(5, {2, 4})  →  8
    random(10)  →  5`,
  strings: String.raw`
    strcat("slot", 1)  →  "slot1"
    strcat("a", undefined)  →  undefined
    join("-", {"a", undefined, 2})  →  "a-2"
    size("é")  →  2
    substr("é", 0, 1)  →  "\303"
    substr("abcd", -3, -1)  →  "bc"
    toUpper("é-a")  →  "é-A"
    split("a, b,,c")  →  {"a", "b", "", "c"}
    splitSlotName("node")  →  {"", "node"}`,
  lists: String.raw`
    member("A", {"a"})  →  true
    identicalMember("A", {"a"})  →  false
    sum({1, undefined, 2.5})  →  3.5
    max({})  →  undefined
    anyCompare("<", {3, 1}, 2)  →  true
    allCompare("<", {3, 1}, 2)  →  false`,
  "string lists": String.raw`
    stringListSize("a, b c")  →  3
    stringListMember("A", "a,b")  →  false
    stringListIMember("A", "a,b")  →  true
    stringListSubsetMatch("a,c", "a,b,c")  →  true
    stringListsIntersect("a;b", "b;c", ";")  →  true
    stringListAvg("1,2")  →  1
    stringList_regexpMember("^b", "a,bc")  →  true`,
  patterns: String.raw`
    regexp("(?i)^gpu[[:digit:]]+$", "GPU07")  →  true
    regexp("(?<!no)gpu", "nogpu")  →  false
    regexp("^(\\w)\\1$", "aa")  →  true
    regexp("[[:<:]]a[[:>:]]", "b a c")  →  true
    regexp("[[:<:]]a", "ba")  →  false
    regexp("^a{ 1 , 2 }$", "aa")  →  true
    regexp("^a{ , }$", "a{ , }")  →  true
    regexp("a++a", "aaa")  →  false
    regexp("\\Qa.b\\E", "a-b")  →  false
    regexp("\\P{Lu}", "a", "i")  →  false
    regexp(".*b", "a\nab")  →  true
    regexp("\\N{", "a{")  →  error
    regexp("(", "a")  →  error
    regexps("(.+?)@", "ann@a@b", "<\\1>")  →  "<ann>"
    replace("a", "banana", "o")  →  "bonana"
    replaceAll("a", "banana", "o")  →  "bonono"
    regexpMember("b", {"a", undefined})  →  undefined`,
  control: String.raw`
    ifThenElse(1, "yes", error)  →  "yes"
    ifThenElse(undefined, 1, 2)  →  undefined
    eval("1 + 2")  →  3
    evalInEachContext(Need, Gpus)  →  {false, true}
    countMatches(Cap > 7, Gpus)  →  2
    countMatches(parent.Need =?= undefined, {[], []})  →  2
    countMatches(Need, Missing)  →  0
    evalInEachContext(Cap, Gpus)  →  undefined`,
  reflection: String.raw`
    unparse(Need)  →  "Cap >= 8"
    unresolved(Start)  →  "Idle,Owner"
    unresolved(Start, "^own")  →  true
    unresolved(Start, "x*")  →  false`,
  times: String.raw`
    absTime("2024-07-04T12:00:00+02:00") == absTime(1720087200)  →  true
    getDayOfWeek(absTime(0))  →  4
    getYear(absTime(0) + relTime(1e19))  →  error
    getHours(relTime(93784))  →  2
    splitTime(86400).Day  →  2
    formatTime(0, "%#a %#p %#d")  →  "THU am 01"
    formatTime(0, "%F %-H:%M")  →  "1970-01-01 0:00"
    interval(93784)  →  "1+02:03:04"`,
  versions: String.raw`
    versionGT("23.10.1", "23.9.6")  →  true
    versiongt("23.10.1", "23.9.6")  →  error
    version_in_range("24.0", "23.0", "24.0")  →  true`,
  "job strings": String.raw`
    argsToList("a 'b c'")  →  {"a", "b c"}
    listToArgs({"a", "b c"})  →  "a b' 'c"
    envV1ToV2("B=2;A=1")  →  "A=1 B=2"
    mergeEnvironment("A=1", "A=2")  →  "A=2"`,
  users: String.raw`
    userMap("groups", "ann", "x", "none")  →  "none"
    userHome("ann")  →  undefined`,
};

describe.each(Object.entries(FAMILIES))("%s", (_, table) => {
  const rows = table.trim().split("\n");
  test.each(rows.map((row) => row.trim().split("  →  ")))("%s is %s", (expr, value) => {
    expect(evaluated(expr, { my })).toBe(value);
  });
});
