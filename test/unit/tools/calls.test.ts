import { expect, test } from "vitest";
import { classify } from "../../../server/src/tools/classify";
import { actOnJobs } from "../../../server/src/tools/condor-act-on-jobs";
import { cancelDraining, startDraining } from "../../../server/src/tools/condor-drain";
import { scheddJobs } from "../../../server/src/tools/condor-q";
import { collectorAds } from "../../../server/src/tools/condor-status";
import { accountingAds } from "../../../server/src/tools/condor-userprio";
import { toShell } from "../../../server/src/tools/shell";

const slots = collectorAds("cm.test", "slots", {});
const parse = (text, encoding = "utf8") => slots.parse(Buffer.from(text, encoding));

test("a queue is asked for everyone's jobs, of one schedd, with only the attributes needed", () => {
  const call = scheddJobs("cm.test", "ap.test", { constraint: "-1 < X", attributes: ["A", "B"] });
  expect(toShell(call)).toBe(
    "condor_q -pool cm.test -name ap.test -allusers -constraint '(-1 < X)' -long -attributes A,B",
  );
});

test("a negotiator is asked for its users in the way that finds them in every release", () => {
  expect(accountingAds("cm.test", "cm.test").variables).toEqual({
    _CONDOR_USERPRIO_USE_NEGOTIATOR_MODULAR_QUERY: "false",
  });
});

test("a name that would pass for an option is refused", () => {
  expect(() => startDraining(undefined, "-fast")).toThrow(/would not take "-fast" for a name/);
  expect(() => scheddJobs(undefined, "-global", {})).toThrow(/-global/);
});

test("both drain calls are marked as changes", () => {
  expect([startDraining(undefined, "a").effect, cancelDraining(undefined, "a").effect]).toEqual(["changes", "changes"]);
});

test("a release past the schedd's limit is not put down to a passing state", () => {
  const batch = { collector: undefined, schedd: "ap.test", targets: new Map([["1.0", "1.0"]]) };
  const refusals = actOnJobs("condor_release", [], ["1.0"], batch).parse(
    Buffer.from("ActionResult = 0\njob_1_0 = 6\n"),
  );
  expect(refusals.get("1.0")).toMatch(/SYSTEM_MAX_RELEASES.*super user/);
});

test("no output is no ads", () => expect(parse("")).toEqual([]));

test("output that does not parse is a failure, not a shorter list", () => {
  expect(() => parse('Name = "a"\n\nWelcome to the cluster!\n')).toThrow(/Cannot read what condor_status printed/);
});

test("a byte that is not UTF-8 costs no ad", () => {
  expect(parse('Name = "caf\xe9"\nCpus = 2\n', "latin1")[0].number("Cpus")).toBe(2);
});

test("a tool that was killed may have done its work", () => {
  expect(classify(slots, { status: "SIGINT", stdout: new Uint8Array(), stderr: "" }).interrupted).toBe(true);
});

test.each([
  ["Failed to get response to DRAIN_JOBS request to slot1@a.test", "cut-off"],
  ["Error: communication error\nCEDAR:6001:Failed to connect to <127.0.0.1:9618>", "unreachable"],
  ["Error: communication error\nAUTHENTICATE:1003:Failed to authenticate with any method", "unauthenticated"],
  ["Error: Couldn't contact the condor_collector on cm.test", "unreachable"],
  ["ERROR: (null)", "unreachable"],
  ["ERROR: failed to make connection to <10.0.0.1:9618>", "unreachable"],
  ["failed to send GET_PRIORITY command to negotiator", "unreachable"],
  ["failed to get classad from negotiator", "unreachable"],
  ["Error: unknown host cm", "unknown-name"],
  ["Error: Collector has no record of schedd/submitter", "unknown-name"],
  ["ERROR: Can't find address for startd a.test", "unknown-name"],
  ["Failed to start DRAIN_JOBS command to slot1@a.test", "denied"],
  ['SECMAN:2010:Received "DENIED" from server', "denied"],
  ["/etc/condor/, /usr/local/etc/, nor ~condor/ contain a condor_config source.", "unconfigured"],
  ["Error: can't find collector", "unconfigured"],
  ["error code 10001: Draining already in progress.", "failed"],
])("%j is %s, and is quoted", (stderr, kind) => {
  const error = classify(slots, { status: 1, stdout: new Uint8Array(), stderr });
  expect(error.kind).toBe(kind);
  expect(error.message).toContain(stderr.replace("\n", " "));
});
