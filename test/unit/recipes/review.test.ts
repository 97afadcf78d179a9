import fc from "fast-check";
import { expect, test } from "vitest";
import { release } from "../../../server/src/catalog/release";
import { Configuration } from "../../../server/src/config/configuration";
import { judgeBy } from "../../../server/src/recipes/judge";
import { describeProblem } from "../../../server/src/recipes/problem";
import { configText, isQuotable } from "../../../server/src/recipes/quote";
import { review } from "../../../server/src/recipes/review";
import { holds } from "../../support/properties";
import { JUDGE, sampleRecipe } from "../../support/recipes";

const problems = (answers, recipe = sampleRecipe, judge = JUDGE) =>
  review(recipe, { name: "a", ...answers }, judge).problems.map((problem) => describeProblem(problem));

test.each([
  [{ name: undefined }, "name: This needs an answer."],
  [{ form: "single" }, "folder: This needs an answer."],
  [{ form: "both" }, "form: Give one of: shared, single."],
  [{ idleMinutes: "soon" }, "idleMinutes: Give a number."],
  [{ idleMinutes: 1.5 }, "idleMinutes: Give a whole number."],
  [{ idleMinute: 3 }, "idleMinute: There is no such option. Did you mean idleMinutes?"],
  [{ hosts: "a" }, "hosts: Give a list."],
  [{ hosts: ["a", "-"] }, "hosts.1: Give a host's name."],
  [{ features: { "a b": "x" } }, "features.a b: That name will not do. Give one word."],
  [{ sites: [{ name: "a", nat: true }] }, "sites.0.broker: This needs an answer."],
  [{ sites: [3] }, "sites.0: Give an object."],
  [{ start: "true) || (false" }, "start: This is no ClassAd expression."],
  [{ motto: "a\nSTART = true" }, "motto: An HTCondor file cannot hold"],
  [{ motto: "$$(B)" }, "motto: An HTCondor file cannot hold"],
  [{ motto: "a\\" }, "motto: An HTCondor file cannot hold"],
])("%j is refused", (answers, message) => {
  expect(problems(answers)).toEqual([expect.stringContaining(message)]);
});

test("defaults are written out, and an answer that does not apply is left out", () => {
  const { answers, ignored } = review(sampleRecipe, { name: "a", folder: "/x", room: {} }, JUDGE);
  expect(answers).toMatchObject({ form: "shared", idleMinutes: 10, room: { cap: 4 } });
  expect(answers).not.toHaveProperty("folder");
  expect(ignored).toEqual([{ id: "folder", message: "It applies only if form is single." }]);
});

test("a finding of the checker is laid to the answer that caused it", () => {
  expect(problems({ start: "KeybordIdle > 60" })).toEqual([
    expect.stringMatching(/^start: .*KeyboardIdle.*at \/etc\/condor\/50-sample.conf:3 on workers/),
  ]);
});

const writing = (language, text) => ({
  ...sampleRecipe,
  make: () => ({ files: [{ machine: "m", path: "/f", language, text }] }),
});

test("files are judged by the chosen release", () => {
  const recipe = writing("submit", "universe = standard\nexecutable = /bin/true\nqueue\n");
  expect(problems({}, recipe, judgeBy(undefined, release(8, 8)))).toEqual([]);
  expect(problems({}, recipe)).toEqual([expect.stringContaining("HTCondor 25.7.2")]);
});

test("quoted text is read back from a configuration as it was", () => {
  const piece = fc.constantFrom("$", "(", ")", "$(B)", "$ENV(B)", "DOLLAR", "#", '"', "a b", "\\x", "@=");
  holds(fc.array(piece, { minLength: 1 }), (pieces) => {
    fc.pre(isQuotable(pieces.join("")));
    const source = { path: "/f", text: `B = no\nA = ${configText(pieces.join(""))}\n` };
    const files = { read: () => source, list: () => undefined };
    expect(new Configuration({ focus: "/f" }, { host: JUDGE.host, files }).value("A").text).toBe(pieces.join(""));
  });
});
