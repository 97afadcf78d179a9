import { expect, test } from "vitest";
import { daemonsOf, effectiveConfiguration } from "../../../server/src/editor";
import { at, ROOT, uriOf } from "./support";

const [{ configuration }] = at({
  condor_config: `${ROOT}A = 1\nB = 1\nuse ROLE : Execute\n`,
  "config.d/a": "A = $(B) $(DETECTED_MEMORY)\nSTARTD.B = 2\nSCHEDD.C = 3\nD @=x\none\ntwo\n@x\ninclude command : who\n",
});

test("it has one daemon's values, and what set each", () => {
  const { text } = effectiveConfiguration(configuration, "STARTD");
  expect(text).toContain("# Not known: the output of the command at config.d/a:8\n");
  expect(text).toContain(`
# Set at config.d/a:1
# Overrides condor_config:3
# Before expansion: $(B) $(DETECTED_MEMORY)
A = 2 <DETECTED_MEMORY>

# Set at config.d/a:2
# For this daemon, overrides condor_config:4
B = 2

# Set at config.d/a:4
D @=end
  one
  two
@end

# Set at condor_config:5, by ROLE:Execute
`);
  expect(effectiveConfiguration(configuration, "SCHEDD").text).toMatch(/^B = 1\n\n.*\nC = 3$/m);
});

test("each place is a link", () => {
  const { text, links } = effectiveConfiguration(configuration, "STARTD");
  const label = ({ start, end }) => text.split("\n")[start.line].slice(start.character, end.character);
  expect(links.map(({ range, target }) => [label(range), target])).toContainEqual([
    "config.d/a:2",
    `${uriOf("config.d/a")}#L2`,
  ]);
});

test("the daemons that run come first", () => {
  expect(daemonsOf(configuration).slice(0, 2)).toMatchObject([{ name: "MASTER" }, { name: "STARTD" }]);
});
