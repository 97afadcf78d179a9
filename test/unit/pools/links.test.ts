import { describe, expect, test } from "vitest";
import { checkLinks } from "../../../server/src/pools/links/check-links";
import { judgeLink } from "../../../server/src/pools/links/health";
import { isOpen } from "../../../server/src/pools/links/probe/action";
import { submitText } from "../../../server/src/pools/links/probe/job";
import { wishesOf } from "../../../server/src/pools/links/probe/route-wishes";
import { withProbes } from "../../../server/src/pools/links/report";
import { parseRoute } from "../../../server/src/pools/links/routes";
import { HANG, scriptedPool } from "./scripted-pool";

describe("a route", () => {
  test.each([
    'REQUIREMENTS Go\nSET GridResource "condor s c"',
    'requirements Go\n  GridResource = "condor s c"',
    'REQUIREMENTS \\\n Go\n# SET GridResource "condor x y"\nGridResource = condor s c',
  ])("is read from %j", (text) => {
    expect(parseRoute("r", text)).toEqual({ name: "r", requirements: "Go", resource: "condor s c" });
  });

  test("has no known target if it computes one", () => {
    expect(parseRoute("r", "EVALSET GridResource strcat(A, B)").resource).toBeUndefined();
  });

  test.each([
    ['JobUniverse == 5 && TARGET.WantPool =?= "a"', { WantPool: '"a"' }],
    ["(time() - QDate > 600 || WantRoute) && 2 == Level", { WantRoute: "true", Level: "2" }],
    ['Owner == "alice" && RequestCpus > 4', {}],
    ["true", {}],
    ["a ==", {}],
  ])("with REQUIREMENTS %s is asked for by %j", (requirements, wishes) => {
    expect(wishesOf(requirements)).toEqual(wishes);
  });
});

test.each(["a\nqueue 1000", "$ENV(HOME)", "a\\"])("no probe is made of %j", (resource) => {
  expect(() => submitText({ commands: { grid_resource: resource } })).toThrow("not plain text");
});

test("no probe is offered from a read-only pool, or into one", () => {
  const [open, guarded] = [{ settings: {} }, { settings: { readOnly: true } }];
  const offered = (from, to) => isOpen({ link: { from, to } });
  expect([offered(open, open), offered(guarded, open), offered(open, guarded)]).toEqual([true, false, false]);
});

test("what cannot be seen is never working, until a probe gets across", () => {
  const checks = ["ok", "warning", "unknown"].map((result) => ({ result, message: result }));
  const report = judgeLink({ name: "a" }, checks);
  const healthAfter = (result) => withProbes([report], [{ target: "a", result, message: "" }])[0].health;
  expect([report.health, healthAfter("failed"), healthAfter("done")]).toEqual(["unknown", "unknown", "warning"]);
});

test("a pool that hangs delays only its own link, and a snapshot's is unknown", async () => {
  const [empty, other, hung] = [scriptedPool(() => []), scriptedPool(() => []), scriptedPool(() => HANG)];
  const links = [
    { name: "slow", kind: "forward", from: empty, to: hung },
    { name: "quick", kind: "forward", from: empty, to: other },
    { name: "recorded", kind: "flock", from: empty, to: { name: "friday", settings: {} } },
  ];
  const order = [];
  const reports = await checkLinks(links, [], undefined, ({ link }) => order.push(link.name));
  expect(order.at(-1)).toBe("slow");
  expect(reports.map(({ health, checks }) => `${health} ${checks[0].cause}`)).toEqual([
    "unknown pool-unreachable",
    "unknown cannot-see",
    "unknown cannot-see",
  ]);
});
