import { expect, test } from "vitest";
import { hover } from "../../../server/src/editor";
import { at, ROOT } from "./support";

const markdown = (example, options) => hover(...at(example, options))?.contents.value;
const shown = (example, options) => markdown(example, options)?.replace(/\\(.)/g, "$1");

test.each([
  ["NEGOTIATOR_INT‸ERVAL = 2 * $(MINUTE)", ["integer, seconds", "Default: 60", "[Manual](https://", "= 2 * 60\n"]],
  ["DAEMON_SOCKET_DIR = 1\nNUM_C‸PUS = 1", ["A change needs a restart."]],
  ["VMWARE_P‸ERL = perl", ["Removed in HTCondor"]],
  ["M‸ = $(DETECTED_MEMORY) / 2", ["M = <DETECTED_MEMORY> / 2", "cannot be known"]],
  ["A = $(DETECTED_M‸EMORY)", ["The machine's memory"]],
  ["A = $(NO‸NE)", ["Not set in the files that Poolkeeper can see."]],
  ["A‸ = 1\nSCHEDD.A = 2", ["A = 1\n", "SCHEDD.A is set at [fragment.conf:2]"]],
  ["A = 1\nSCHEDD.A‸ = 2", ["SCHEDD.A = 2\n"]],
  ["A‸ = 1\nif $(ELSEWHERE)\nA = 2\nendif\n", ["May be set at [fragment.conf:3]", "May override [fragment.conf:1]"]],
  ["use ROLE : Exec‸ute", ["ROLE:Execute", "STARTD"]],
  ["use ROLE : Execute\nA = $(DAEMON_‸LIST)", ["Set at [fragment.conf:1]", "by [ROLE:Execute](poolkeeper:"]],
  ["START = TARGET.JobSt‸atus == 1", ["job attribute", "- 5: "]],
  ["START = fl‸oor(1)", ["floor(number)"]],
  ["A = $I‸NT(B)", ["$INT(macro[,format])"]],
  ['Rack = "r1"\nSTARTD_ATTRS = Rack\nSTART = Ra‸ck', ['Rack = "r1"']],
])("%j says %j", (marked, parts) => {
  for (const part of parts) expect(shown(marked)).toContain(part);
});

test.each(["# STA‸RT", 'START = "Mem‸ory"', "TEXT = Mem‸ory", "START = TARGET.Keyboard‸Idle"])(
  "%j says nothing",
  (marked) => expect(shown(marked)).toBeUndefined(),
);

test("it links to who set the value and whom that overrode", () => {
  const text = shown({ condor_config: `${ROOT}A‸ = 1\n`, "config.d/10": "A = 2\n", "config.d/20": "\nA = $(A) 3\n" });
  expect(text).toContain("A = 2 3\n");
  expect(
    text
      .split("\n")
      .slice(-3)
      .map((line) => line.trim()),
  ).toEqual([
    "Set at [config.d/20:2](file:///etc/condor/config.d/20#L2)",
    "Extends [config.d/10:1](file:///etc/condor/config.d/10#L1)",
    "Overrides [condor_config:3](file:///etc/condor/condor_config#L3)",
  ]);
});

test("values, file names and a site's words stay text", () => {
  const site = { knobs: { A: { summary: "![x](y)" } } };
  const text = markdown({ "[a](b).conf": "A‸ @=end\n```\n[run](command:x)\n@end\n" }, { site });
  expect(text).toContain("````condor-config\nA @=end\n  ```\n  [run](command:x)\n@end\n````");
  expect(text).toContain(String.raw`\!\[x\]\(y\)`);
  expect(text).toContain(String.raw`[\[a\]\(b\)\.conf\:1](file:///etc/condor/%5Ba%5D%28b%29.conf#L1)`);
});
