import { expect, test } from "vitest";
import { allKnobsOf, knobsOf } from "../../../../server/src/tools/condor-config-val";

const daemon = { address: "<127.0.0.1:9618>", label: "the startd n" };
const PID = "PID = 54\n # at: <Detected>\n # raw: PID = 54\n\n";
const UNSET = " # the remote HTCondor version does not support -raw or -verbose\n";
const failing = (stdout, stderr) =>
  knobsOf(daemon, ["A"]).parseFailure({ status: 1, stdout: Buffer.from(stdout), stderr });

test("a value of several lines may hold what looks like its end, or like a comment", () => {
  const block =
    "A @=end\n   $x\n   @end\n   # at: b\n@end\n # at: /c, line 7\n # raw: \n #   STARTD.A = $(X)\n #   @end\n\n";
  expect(failing(PID + UNSET + block, "Not defined: B\n")[1]).toEqual({
    name: "A",
    value: "$x\n@end\n# at: b",
    raw: "$(X)\n@end",
    origin: "/c, line 7",
  });
});

test.each([
  ["a time-out", PID + UNSET, "Can't receive reply from startd on n\nNot defined: A\n"],
  ["a refusal", UNSET + UNSET, "Not defined: PID\nNot defined: A\n"],
  ["a daemon that is down", "", "Can't connect to startd on n\n"],
])("%s is not an unset knob", (_, stdout, stderr) => {
  expect(() => failing(stdout, stderr)).toThrow("Could not read the configuration of the startd n");
});

test("a dump with nothing in it is a failure", () => {
  expect(() => allKnobsOf(daemon).parse(Buffer.from("# Configuration from startd\n"))).toThrow("READ");
});

test("a name cannot become an option", () => {
  expect(() => knobsOf(daemon, ["-rset"])).toThrow("not a knob's name");
});
