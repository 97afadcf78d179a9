import { expect, onTestFinished, test, vi } from "vitest";
import { ask } from "../../../server/src/cli/recipes/ask";
import { Interview } from "../../../server/src/recipes/interview";
import { JUDGE, sampleRecipe } from "../../support/recipes";

/** Each turn is the start of a prompt, and what is typed there. */
async function converse(given, turns) {
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => stderr.mockRestore());
  const left = [...turns];
  const terminal = {
    async ask(prompt) {
      const [expected, typed] = left.shift() ?? ["no more questions"];
      expect(prompt.slice(0, expected.length)).toBe(expected);
      return typed;
    },
  };
  let answers = given;
  await ask(new Interview(sampleRecipe, given, JUDGE), terminal, (each) => (answers = each));
  expect(left).toEqual([]);
  return { answers, said: stderr.mock.calls.join("") };
}

test("every kind of option is asked for, with a way back and another try", async () => {
  const { answers, said } = await converse({}, [
    ["Name (such as campus)", ""],
    ["Name", "lab"],
    ["Form (shared/single) [shared]", "single"],
    ["Folder", "<"],
    ["Form (shared/single) [single]", "shared"],
    ["Idle minutes [10]", "0"],
    ["Idle minutes", ""],
    ["Verbose (yes/no) [yes]", "n"],
    ["Hosts: add one", "?"],
    ["Hosts: add one", "a"],
    ["Hosts: add another", "b"],
    ["Hosts: add another", ""],
    ["Features: add one", "gpu"],
    ["Features: add one", "gpu=GPUs >= 1"],
    ["Features: add another", "gpu=true"],
    ["Features: add another", ""],
    ["Room (yes/no) [no]", "yes"],
    ["Room › Cap [4]", "2.5"],
    ["Sites: add one", "yes"],
    ["Sites 1 › Name", "near"],
    ["Sites 1 › Nat", ""],
    ["Sites: add another", "yes"],
    ["Sites 2 › Name", "far"],
    ["Sites 2 › Nat", "yes"],
    ["Sites 2 › Broker", "ccb"],
    ["Sites: add another", ""],
  ]);
  expect(answers).toEqual({
    ...{ name: "lab", form: "shared", idleMinutes: 10, verbose: false, hosts: ["a", "b"] },
    ...{ features: { gpu: "GPUs >= 1" }, room: { cap: 2.5 } },
    sites: [
      { name: "near", nat: false },
      { name: "far", nat: true, broker: "ccb" },
    ],
  });
  for (const refusal of ["needs an answer", "1 or more", "a host's name", "NAME=VALUE.", "already listed"]) {
    expect(said).toContain(refusal);
  }
});

test("what was given is asked again only if it is wrong", async () => {
  const given = { form: "shared", idleMinutes: 0, verbose: true, hosts: [], features: {}, room: { cap: 1 }, sites: [] };
  const { answers } = await converse(given, [
    ["Name", "lab"],
    ["Idle minutes [0]", "5"],
  ]);
  expect(answers).toEqual({ ...given, name: "lab", idleMinutes: 5 });
});

test.each([
  ["hosts.0", "", { hosts: ["-"] }],
  ["features.a", "", { features: { b: "2" } }],
  ["sites.0", "no", { sites: [{ name: "b" }] }],
])("the entry %s is removed, and the next takes its place", (id, text, expected) => {
  const given = { hosts: ["a", "-"], features: { a: "1", b: "2" }, sites: [{ name: "a" }, { name: "b" }] };
  const before = new Interview(sampleRecipe, given, JUDGE);
  const index = before.questions.findIndex((question) => question.id === id);
  const { interview, next } = before.reply(index, text);
  expect(interview.answers).toEqual({ ...given, ...expected });
  expect(next).toBe(index);
});
