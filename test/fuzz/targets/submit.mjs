import { NEWEST } from "../../../server/src/catalog/release";
import { checkSubmit } from "../../../server/src/rules/submit";
import { SubmitDescription } from "../../../server/src/submit/description";
import { HOME, memoryFiles } from "../../support/configuration";
import { generateSubmit } from "../../support/generated-submit.mjs";
import { judge } from "./findings.mjs";
import { examplesOf, projectFile } from "./samples.mjs";

const host = { release: NEWEST, now: () => 0, utcOffset: () => 0, random: () => 0 };
const SAMPLES = [...examplesOf("submit"), projectFile("test/demo/examples/jobs/analysis.sub")].map((example) =>
  typeof example === "string" ? { "job.sub": example } : example,
);

function generated(dice) {
  const files = generateSubmit(dice.below(2 ** 31));
  // Among all its files, the submit file would seldom be the damaged one.
  return dice.oneIn(4) ? files : { "job.sub": files["job.sub"] };
}

export const submit = {
  sample: (dice) => (dice.oneIn(2) ? generated(dice) : dice.pick(SAMPLES)),
  read(texts, dice) {
    const files = memoryFiles(texts);
    const surroundings = { host, files: dice.pick([files, undefined]) };
    return judge(checkSubmit(new SubmitDescription(files.read(`${HOME}/job.sub`), surroundings), {}));
  },
};
