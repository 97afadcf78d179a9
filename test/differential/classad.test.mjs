// Random expressions, evaluated here and by HTCondor. Set POOLKEEPER_RUNS and POOLKEEPER_SEED to search further.
import { beforeEach, expect, test, vi } from "vitest";
import { FUNCTIONS } from "../../server/src/catalog/functions";
import { NEWEST } from "../../server/src/catalog/release";
import { toText } from "../../server/src/classad/convert";
import { unparseValue } from "../../server/src/classad/unparse";
import { systemHost } from "../../server/src/tools/system-host";
import { orSkip } from "../setup/or-skip.mjs";
import { ensureReferenceTools } from "../setup/reference.mjs";
import { Dice } from "../support/dice.mjs";
import { evaluated } from "../support/evaluation";
import { Expressions } from "../support/expressions";
import { askReference } from "./reference.mjs";

const { POOLKEEPER_RUNS = 1500, POOLKEEPER_SEED = 1 } = process.env;
const WITH_DST = "America/Chicago";

const plainAd = (make) => make.ad(0);
const noAd = () => "[]";
const anyCall = (make, index) => make.call(FUNCTIONS[index % FUNCTIONS.length], 0);

beforeEach((context) => orSkip(context, ensureReferenceTools()).then(() => undefined));

test.for([
  ["operators", (make) => make.any(1), plainAd, "UTC"],
  ["every function", anyCall, plainAd, WITH_DST],
  ["nested expressions", (make) => make.any(3), (make) => make.ad(1), "UTC"],
  ["references between two ads", (make) => make.reference(), (make) => make.ad(2), "UTC"],
  ["cycles", (make) => make.reference(), (make) => make.tangledAd(), "UTC"],
  ["times in UTC", (make) => make.ofTimes(), noAd, "UTC"],
  ["times in a zone with DST", (make) => make.ofTimes(), noAd, WITH_DST],
  ["patterns", (make) => make.search(), noAd, "UTC"],
  ["mistyped text", (make) => make.mutated(make.any(1)), plainAd, "UTC"],
])("agrees with HTCondor on %s", async ([, expression, ad, zone], { onTestFinished }) => {
  vi.stubEnv("TZ", zone);
  onTestFinished(() => vi.unstubAllEnvs());
  const cases = generate(expression, ad);
  const answers = await askReference("classad.py", cases, { TZ: zone });

  // Selecting from a list that a function made can crash HTCondor.
  expect(answers.filter((answer) => !answer).length).toBeLessThan(cases.length / 100);
  const differences = cases
    .flatMap((each, index) => (answers[index] ? differenceIn(each, answers[index]) : []))
    .sort((a, b) => a.expr.length - b.expr.length);
  expect(differences.slice(0, 10)).toEqual([]);
});

function generate(expression, ad) {
  const dice = new Dice(Number(POOLKEEPER_SEED));
  return Array.from({ length: Number(POOLKEEPER_RUNS) }, (_, index) => {
    const syntax = dice.oneIn(4) ? "old" : "new";
    const expr = expression(new Expressions(dice, syntax), index);
    return { syntax, expr, my: ad(new Expressions(dice)), target: ad(new Expressions(dice)) };
  });
}

function differenceIn(question, { now, value: theirs }) {
  const ours = evaluated(question.expr, { ...question, host: systemHost(NEWEST, new Date(now * 1000)), print });
  // V8 and the C library may round the last bit of a power differently.
  const blur = /pow\(/i.test(JSON.stringify(question)) ? withFewerDigits : String;
  return blur(ours) === blur(theirs) ? [] : [{ ...question, ours, theirs }];
}

/** As classad.py does. */
function print(value) {
  return typeof value === "object" ? `compound ${unparseValue(toText(value))}` : unparseValue(value);
}

function withFewerDigits(text) {
  return text.replace(/\d\.\d{15}E[-+]\d+|\d{16,}/g, (number) => Number(number).toPrecision(12));
}
