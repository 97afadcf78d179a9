import { checkConfiguration } from "../../../server/src/rules/config";
import { configurationOf, filesOf } from "../../support/configuration";
import { generateTree } from "../../support/generated-config.mjs";
import { judge } from "./findings.mjs";
import { examplesOf, projectFile } from "./samples.mjs";

const DEMO = ["condor_config", "config.d/10-role.conf", "config.d/20-policy.conf"];
const SAMPLES = [
  ...examplesOf("config").map(filesOf),
  Object.fromEntries(DEMO.map((name) => [name, projectFile(`test/demo/examples/${name}`)])),
];

export const config = {
  sample: (dice) => (dice.oneIn(4) ? generateTree(dice.below(2 ** 31)).files : dice.pick(SAMPLES)),
  read: (files, dice) =>
    judge(checkConfiguration(configurationOf(files, { release: dice.pick(["23.9.6", undefined]) }))),
};
