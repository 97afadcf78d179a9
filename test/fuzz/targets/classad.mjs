import { ok } from "node:assert";
import { NEWEST } from "../../../server/src/catalog/release";
import { readAds } from "../../../server/src/classad/ad-reader";
import { adsToJson } from "../../../server/src/classad/json";
import { parseExpression } from "../../../server/src/classad/parser";
import { checkAdFile } from "../../../server/src/rules/ads";
import { decodeFile } from "../../../server/src/text/decode";
import { Expressions } from "../../support/expressions";
import { isWithin } from "../../support/properties";
import { judge } from "./findings.mjs";
import { examplesOf, projectFile, recordedAds } from "./samples.mjs";

const SAMPLES = [...examplesOf("classad"), projectFile("test/demo/examples/jobs/held.job.ad")];
const RECORDED = ["slots", "jobs"].map(recordedAds);

function sample(dice) {
  const expression = (syntax) => new Expressions(dice, syntax).any(4);
  const attributes = (syntax) => ["A", "B", "Requirements"].map((name) => `${name} = ${expression(syntax)}`);
  const recorded = () => RECORDED[dice.below(RECORDED.length)](dice);
  return dice.pick([
    () => dice.pick(SAMPLES),
    () => expression("new"),
    () => `${attributes("old").join("\n")}\n`,
    () => `[\n${attributes("new").join(";\n")}\n]\n`,
    () => (dice.oneIn(2) ? recorded() : adsToJson(readAds(recorded()))),
  ]);
}

export const classad = {
  sample: (dice) => ({ "a.ad": sample(dice) }),
  read({ "a.ad": bytes }, dice) {
    const source = { path: "/a.ad", ...decodeFile(bytes) };
    for (const { span } of parseExpression(source.text).findings) {
      ok(isWithin(span, source.text), "A syntax error lies outside its expression");
    }
    return judge(checkAdFile(source, NEWEST, {}, { whole: dice.oneIn(2) }));
  },
};
