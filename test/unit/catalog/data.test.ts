// The data files are JSON, so the compiler cannot check what was written into them.
import { expect, test } from "vitest";
import { z } from "zod";
import { attributesOf } from "../../../server/src/catalog/attributes";
import { DAEMONS } from "../../../server/src/catalog/daemons";
import notes from "../../../server/src/catalog/data/knob-notes.json";
import templateNotes from "../../../server/src/catalog/data/template-notes.json";
import templates from "../../../server/src/catalog/data/templates.json";
import { DETECTED } from "../../../server/src/catalog/detected";
import { loadEntries } from "../../../server/src/catalog/knob-data";
import { PAGES } from "../../../server/src/catalog/knob-pages";
import { composedKnobs, findKnob, knobsOf } from "../../../server/src/catalog/knobs";
import { NEWEST, OLDEST } from "../../../server/src/catalog/release";

const sentence = z.string().regex(/^\S.{5,158}\.$/);
const version = z.string().regex(/^\d+\.\d+\.\d+$/);
const described = z.strictObject({
  summary: sentence,
  type: z.enum(["string", "path", "boolean", "integer", "real", "list", "expression", "transform"]),
  unit: z.string().optional(),
  min: z.number().optional(),
  max: z.number().optional(),
  choices: z.array(z.string()).nonempty().optional(),
  my: z.string().optional(),
  target: z.string().optional(),
  result: z.enum(["boolean", "number", "string"]).optional(),
  restart: z.boolean().optional(),
});
const note = described
  .extend({
    since: version,
    removed: version.nullable(),
    replacedBy: z.string(),
    instead: sentence,
    removedValues: z.record(z.string().lowercase(), z.strictObject({ removed: version, instead: sentence })),
    loose: z.literal(true),
    enforced: z.enum(["type", "range"]),
  })
  .partial();

const complaints = (schema: z.ZodType, file: object) =>
  Object.entries(file).flatMap(([name, entry]) =>
    (schema.safeParse(entry).error?.issues ?? []).map(({ path, message }) => `${name} ${path.join(".")}: ${message}`),
  );
const allKnobs = () => [...knobsOf(OLDEST), ...knobsOf(NEWEST), ...composedKnobs()];

test("the explanations and notes are well-formed", () => {
  expect(PAGES.flatMap((page) => complaints(described, page))).toEqual([]);
  expect(complaints(note, notes)).toEqual([]);
});

test("every documented knob has a summary and a link", () => {
  const documented = [...loadEntries().values()].filter(({ page }) => page !== undefined);
  const bare = documented.filter(({ name }) => {
    const knob = composedKnobs().find((composed) => composed.name === name) ?? findKnob(name);
    return !knob?.summary || !knob.manual?.startsWith("https://htcondor.readthedocs.io/");
  });
  expect(documented.length).toBeGreaterThan(1000);
  expect(bare.map(({ name }) => name)).toEqual([]);
});

test("every composed name is explained", () => {
  expect(composedKnobs().filter(({ summary }) => !summary)).toEqual([]);
});

test("a scope names kinds of ad that the catalogue knows", () => {
  const kinds = new Set(allKnobs().flatMap(({ scope }) => [scope?.my ?? [], scope?.target ?? []].flat()));
  for (const kind of kinds) expect(attributesOf(kind), kind).not.toHaveLength(0);
});

test("no range is empty", () => {
  expect(allKnobs().filter(({ min = -Infinity, max = Infinity }) => min > max)).toEqual([]);
});

test("a replacement is a knob that the newest release reads", () => {
  const current = new Set([...knobsOf(NEWEST), ...composedKnobs()].map(({ name }) => name));
  const replacements = allKnobs().flatMap(({ replacedBy }) => replacedBy ?? []);
  expect(replacements.filter((name) => !current.has(name))).toEqual([]);
});

test("every template, daemon and detected value has a summary", () => {
  expect(Object.keys(templateNotes).sort()).toEqual(Object.keys(templates).sort());
  const summaries = [...DAEMONS, ...DETECTED].map(({ name, summary }) => [name, summary]);
  expect(complaints(sentence, { ...templateNotes, ...Object.fromEntries(summaries) })).toEqual([]);
});
