import { describe, expect, test } from "vitest";
import { stockSchema } from "../../../server/src/pools/settings/interactive";
import { notebooksRecipe } from "../../../server/src/recipes/notebooks";
import { review } from "../../../server/src/recipes/review";
import { configurationOf } from "../../support/configuration";
import { evaluated } from "../../support/evaluation";
import { JUDGE } from "../../support/recipes";

const reviewOf = (answers) => review(notebooksRecipe, answers, JUDGE);
const textOf = (answers, machine) => reviewOf(answers).setup.files.find((file) => file.machine === machine).text;
const commandsOf = (answers) => reviewOf(answers).setup.instructions.flatMap(({ commands }) => commands);

const ROOMS = [
  { reserve: "same-startd" },
  { reserve: "same-startd", lend: true, slotCores: 2, lendTo: "TARGET.RequestMemory < 1000" },
  { reserve: "second-startd" },
  { reserve: "second-startd", lend: true, shrink: true, slotType: 10 },
  { reserve: "whole-machines" },
];
const NEGOTIATORS = [{ negotiator: "tuned" }, { negotiator: "dedicated", schedds: ["hub@ap.example.org"] }];

test.each(ROOMS.flatMap((room) => NEGOTIATORS.map((negotiator) => ({ ...room, ...negotiator }))))(
  "%j gives clean files",
  (answers) => {
    expect(reviewOf(answers)).toMatchObject({ problems: [], ignored: [] });
  },
);

test.each([
  [{ attribute: "a b" }, "attribute"],
  [{ attribute: "TRUE" }, "attribute"],
  [{ lend: true, cores: 4, slotCores: 3 }, "slotCores"],
  [{ lend: true, lendTo: "true) || (true" }, "lendTo"],
  [{ slotType: 1 }, "slotType"],
  [{ placeholders: { count: 1001 } }, "placeholders.count"],
  [{ placeholders: { users: ["alice", "alice"] } }, "placeholders.users"],
])("%j is refused", (answers, id) => {
  expect(reviewOf(answers).problems).toMatchObject([{ id }]);
});

test.each([
  [{ reserve: "same-startd" }, true],
  [{ reserve: "second-startd", shrink: true }, true],
  [{ reserve: "second-startd" }, false],
  [{ reserve: "whole-machines" }, false],
])("with %j, that the startd is restarted is %s", (answers, restarts) => {
  expect(commandsOf(answers).some((command) => command.startsWith("condor_restart -peaceful"))).toBe(restarts);
});

test.each([
  ["23.0.0", "", "0"],
  ["23.0.0", "SLOT_TYPE_0_PARTITIONABLE = false", "1"],
  ["10.0.9", "", "1"],
  ["10.0.9", "SLOT_TYPE_0_PARTITIONABLE = true", "0"],
])("on HTCondor %s after %j, that the slots are not one partitionable slot is %s", (release, site, refused) => {
  const [tests] = textOf({}, "notebook-nodes").split(/^if \$INT/m);
  const { text } = configurationOf({ condor_config: `${site}\n${tests}` }, { release }).value(
    "NOTEBOOK_LAYOUT_IS_CUSTOM",
  );
  expect(evaluated(text)).toBe(refused);
});

describe("beside a dedicated negotiator, the pool's own", () => {
  const ownLines = (answers) =>
    textOf({ negotiator: "dedicated", ...answers }, "central-manager").match(/^NEGOTIATOR_.*/gm);
  const JOBS = "NEGOTIATOR_JOB_CONSTRAINT = ($(NEGOTIATOR_JOB_CONSTRAINT:true)) && IsJupyter =!= true";

  test("keeps its pace, and loses the reserved slots and the notebooks", () => {
    const slots = "NEGOTIATOR_SLOT_CONSTRAINT = ($(NEGOTIATOR_SLOT_CONSTRAINT:true)) && NotebookSlot =!= true";
    expect(ownLines({ attribute: "IsJupyter" })).toEqual([slots, JOBS]);
  });

  test("keeps the slots that it must lend", () => {
    expect(ownLines({ attribute: "IsJupyter", lend: true })).toEqual([JOBS]);
  });
});

test("the admin is told that notebooks of other schedds would never start", () => {
  const notesOf = (schedds) => reviewOf({ negotiator: "dedicated", schedds }).setup.notes.join("\n");
  expect(notesOf(["hub"])).toContain("from any schedd but hub.");
  expect(notesOf([])).not.toContain("from any schedd");
});

test("placeholders become an entry of the settings, only if asked for", () => {
  expect(reviewOf({}).setup.settings).toBeUndefined();
  const { list, entry } = reviewOf({ placeholders: { count: 3, users: ["alice"] } }).setup.settings;
  expect(list).toBe("interactive");
  expect(stockSchema.parse(entry)).toMatchObject({ name: "notebooks", users: ["alice"], sizes: [{ count: 3 }] });
});
