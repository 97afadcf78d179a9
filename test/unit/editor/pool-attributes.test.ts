import { describe, expect, onTestFinished, test } from "vitest";
import { readAds } from "../../../server/src/classad/ad-reader";
import { Workspace } from "../../../server/src/lsp/workspace";
import { summariseNames } from "../../../server/src/pools/names/summary";
import { cursorIn, unmark } from "../../support/marks";
import { temporaryFolder } from "../../support/temporary-folder";

const ads = (amount, text) => readAds(Array.from({ length: amount }, (_, n) => `${text(n)}\n`).join("\n"));
const slots = ads(30, (n) => `Rack = "${n < 20 ? "r2" : "r1"}"\nMemory = ${n}\nMemorys = 1\nNote = "[x](command:y)"`);
const jobs = ads(3, (n) => `Project = "ice"\nClusterId = ${n}\nEnvironment = "A=b"\nArgs = "c"\nMyToken = "d"`);
const poolOf = (changes) =>
  summariseNames("campus", { slots, queues: [{ schedd: "ap", ads: jobs }], failures: [], ...changes });

function open(language, marked, pool = poolOf()) {
  const folder = temporaryFolder();
  const onFailure = (_, error) => expect.unreachable(error);
  const env = { XDG_CONFIG_HOME: folder };
  const workspace = new Workspace({ trusted: true, folders: [folder], env, onChange() {}, onFailure });
  onTestFinished(() => workspace.dispose());
  const file = `${folder}/file`;
  workspace.edit(file, unmark(marked), language);
  const findings = () => workspace.findingsOf(file).filter(({ code }) => /(absent|misspelt)-attribute/.test(code));
  // What was worked out before the pool came must not stay.
  findings();
  workspace.usePool(pool);
  return {
    workspace,
    messages: () => findings().map(({ message }) => message),
    items: () => workspace.features(file).complete(cursorIn(marked)),
    hover: () => workspace.features(file).hover(cursorIn(marked)).contents.value,
  };
}

describe.each([
  ["config", (text) => `START = ${text}\n`],
  ["submit", (text) => `executable = /bin/true\nrequirements = ${text}\nqueue\n`],
  ["classad", (text) => `MyType = "Job"\nRequirements = ${text}\n`],
])("in a %s file", (language, file) => {
  test("completion has the pool's attributes", () => {
    const details = Object.fromEntries(
      open(language, file("R‸"))
        .items()
        .map(({ label, detail }) => [label, detail]),
    );
    expect(details).toMatchObject({
      Rack: "machine attribute, in 30 of 30 slots of campus",
      Project: "job attribute, in 3 of 3 jobs of campus",
    });
  });

  test("and their values, the commonest first", () => {
    expect(open(language, file('Rack == "‸"')).items()).toMatchObject([
      { label: "r2", detail: "In 20 of 30 slots of campus." },
      { label: "r1" },
    ]);
  });

  test("hover counts values, gives a range, and keeps text as text", () => {
    expect(open(language, file('Ra‸ck == "r1"')).hover()).toMatch(/30 of 30 slots[^]*r2\\" in 20\n.*r1\\" in 10/);
    expect(open(language, file("Mem‸ory > 1")).hover()).toMatch(/Manual[^]*from 0 to 29/);
    expect(open(language, file("No‸te")).hover()).toContain(String.raw`\[x\]\(command\:y\)`);
  });

  test("what no ad has is pointed out while the pool is loaded", () => {
    const { messages, workspace } = open(language, file('HasLustre && Porject == "x" && Rack == "r" && KeyboardIdle'));
    expect(messages()).toEqual([
      expect.stringMatching(/^No (slot or job|job or slot) in campus has HasLustre\.$/),
      expect.stringContaining("Did you mean Project?"),
    ]);
    workspace.usePool(undefined);
    expect(messages()).toEqual([]);
  });

  test("a name that the pool has is no slip, and a slip is reported once", () => {
    expect(open(language, file("Memorys > Memroy")).messages()).toEqual([expect.stringContaining("Memroy is not")]);
  });
});

test.each([
  ["config", "HasLustre = true\nSTARTD_ATTRS = HasLustre\nSTART = HasLustre\n"],
  ["submit", "executable = /bin/true\n+HasLustre = true\nrequirements = HasLustre\nqueue\n"],
  ["classad", 'MyType = "Job"\nHasLustre = true\nRequirements = HasLustre\n'],
])("what a %s file makes itself is not absent", (language, text) => {
  expect(open(language, text).messages()).toEqual([]);
});

test.each([[{ noQueues: "Denied." }], [{ failures: [{ message: "Silent." }] }], [{ queues: [] }]])(
  "without all the jobs, only the slots are spoken for: %j",
  (changes) => {
    const { messages } = open("config", "START = TARGET.WantsIce && MY.HasIce\n", poolOf(changes));
    expect(messages()).toEqual(["No slot in campus has HasIce."]);
  },
);

test("the summary holds no secret and no value of a single ad", () => {
  const odd = ads(30, (n) => `Serial = "s${n}"\nUrl = "https://a:b@example.org"\nRun = "$(X)"\nMyAddress = "<1>"`);
  const { machine, job } = poolOf({ slots: odd });
  const valued = [...machine.attributes, ...job.attributes].filter(({ values, range }) => values.length > 0 || range);
  expect(valued.map(({ name }) => name)).toEqual(["Project"]);
});

test("too many names are cut to the commonest, and absence is then not claimed", () => {
  const { machine } = poolOf({ slots: ads(3100, (n) => `Gpu${n} = 1\nRack = 1`) });
  expect(machine.attributes).toHaveLength(3000);
  expect(machine).toMatchObject({
    complete: false,
    attributes: expect.arrayContaining([expect.objectContaining({ name: "Rack" })]),
  });
});
