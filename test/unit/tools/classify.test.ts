import { expect, test } from "vitest";
import { classify } from "../../../server/src/tools/classify";
import { ping } from "../../../server/src/tools/condor-ping";

const call = ping(undefined, { type: "schedd", name: "ap.test" }, "WRITE");

test.each([
  ["Permission denied to hold job 1.7", "denied", /denied/],
  ['Failed to set attribute "A" for job 1.0.', "denied", /still queued/],
  ["set priority factor failed: Not an administrator and authorization maps", "denied", /ALLOW_ADMINISTRATOR/],
  ["couldn't connect to daemon far at <10.77.0.2:45559>", "denied", /ADMINISTRATOR.*that it is up/],
  ["condor_hold: Can't find address for schedd ap.test", "unknown-name", /does not list/],
  ["Couldn't locate daemon on a.test: Can't find address for master a.test", "unknown-name", /does not list/],
  ["condor_qedit: No such schedd named ap.test in cm.test pool", "unknown-name", /name.*collector.*token/],
  ["ERROR: Can't find address of schedd ap.test", "unknown-name", /name.*collector.*token/],
  ["Can't find address for this schedd", "unknown-name", /name.*collector.*token/],
  ["condor_userprio: Can't locate negotiator in cm.test", "unknown-name", /name.*collector.*token/],
  ["Unable to locate remote schedd (name=ap.test, pool=cm.test).", "unknown-name", /name.*collector.*token/],
  ["ERROR: couldn't locate ap.test!", "unknown-name", /name.*collector.*token/],
  ["Error: communication error\nCONDOR_STATUS:1:Unable to resolve COLLECTOR_HOST (cm).", "unknown-name", /resolve/],
  ["condor_hold: (null)\n", "unreachable", /the collector/],
  ["Couldn't locate daemon on a.test: (null)\n", "unreachable", /the collector/],
  [
    "CEDAR:6001:Failed to connect to <10.77.0.2:1>\nERROR: can't connect to collector cm.test\nCan't find address for master a.test",
    "unreachable",
    /the collector/,
  ],
])("%j is %s", (stderr, kind, advice) => {
  const error = classify(call, { status: 1, stdout: new Uint8Array(), stderr });
  expect([error.kind, error.message.split("\n")[0]]).toEqual([kind, expect.stringMatching(advice)]);
});

test.each([
  ["WRITE failed!\nAUTHENTICATE:1003:Failed to authenticate with any method", { verdict: "unauthenticated" }],
  ['SECMAN:2010:Received "DENIED" from server for user unauthenticated@unmapped using', { verdict: "unauthenticated" }],
  [
    'SECMAN:2010:Received "DENIED" from server for user bob@a.test using',
    { verdict: "denied", identity: "bob@a.test" },
  ],
  ["", undefined],
])("condor_ping's %j is %j", (stdout, answer) => {
  expect(call.parseFailure({ status: 1, stdout: Buffer.from(stdout), stderr: "" })).toEqual(answer);
});
