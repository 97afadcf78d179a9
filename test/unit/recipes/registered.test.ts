/** What the mechanism promises of every recipe. */
import { Command } from "commander";
import { describe, expect, test } from "vitest";
import { addRecipeCommand } from "../../../server/src/cli/recipes";
import { parseSettings } from "../../../server/src/pools/settings/parse";
import { RECIPES } from "../../../server/src/recipes";
import { fieldsOf } from "../../../server/src/recipes/fields";
import { outputsOf } from "../../../server/src/recipes/output/outputs";
import { review } from "../../../server/src/recipes/review";
import { JUDGE, sampleRecipe } from "../../support/recipes";

/** Each field with the keys that it may depend on. */
function everyField(fields, outer = []) {
  return fields.flatMap((field, index) => {
    const earlier = [...outer, ...fields.slice(0, index).map(({ key }) => key)];
    return [{ ...field, earlier }, ...everyField(field.shape.fields ?? [], earlier)];
  });
}

function exampleOf(fields) {
  const valueOf = ({ example, shape }) => example ?? (shape.kind === "group" ? exampleOf(shape.fields) : undefined);
  return Object.fromEntries(fields.filter(({ needed }) => needed).map((field) => [field.key, valueOf(field)]));
}

/** The examples, and then the same with each choice and each further example in turn. */
function variationsOf(fields) {
  const values = ({ shape, example }) => (shape.kind === "boolean" ? [true, false] : (shape.choices ?? [example]));
  const changes = fields.flatMap((field) =>
    values(field).flatMap((value) => (value === undefined ? [] : { [field.key]: value })),
  );
  return [{}, ...changes].map((change) => ({ ...exampleOf(fields), ...change }));
}

test("each has a name of its own, and no flag that is taken", () => {
  expect(() => addRecipeCommand(new Command(), RECIPES)).not.toThrow();
  expect(RECIPES.flatMap(fieldsOf).map(({ key }) => key)).not.toContain("format");
});

describe.each([...RECIPES, sampleRecipe])("$name", (recipe) => {
  const fields = fieldsOf(recipe);

  test.each(everyField(fields))("$key is described, and depends only on earlier answers", (field) => {
    expect(field.description).toMatch(/\w.*\.$/);
    expect(field.earlier).toEqual(expect.arrayContaining(Object.keys(field.askedIf)));
  });

  test.each(variationsOf(fields))("%j gives clean files, and the same from the saved answers", (given) => {
    const { problems, setup, answers } = review(recipe, given, JUDGE);
    expect(problems).toEqual([]);
    const again = review(recipe, JSON.parse(JSON.stringify(answers)), JUDGE);
    expect(outputsOf(recipe, again.answers, again.setup)).toEqual(outputsOf(recipe, answers, setup));

    for (const { path, purpose, language } of setup.files) {
      expect(purpose).toMatch(/\w.*\.$/);
      // A file that does not say that it is HTCondor's would go unchecked.
      if (/\/config\.d\/|\.sub$/.test(path)) expect(language).toBeDefined();
    }
    const lists = setup.settings?.list ? { [setup.settings.list]: [setup.settings.entry] } : setup.settings;
    expect(() => parseSettings(JSON.stringify({ version: 1, ...lists }), "settings")).not.toThrow();
  });
});
