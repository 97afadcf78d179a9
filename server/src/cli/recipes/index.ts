import type { Command } from "commander";
import { RECIPES } from "../../recipes";
import { findRecipe } from "../../recipes/find";
import type { Recipe } from "../../recipes/recipe";
import { formatOption, print, printJson, table } from "../output";
import { withReleaseOption } from "../release-option";
import { addFlags } from "./flags";
import { type RecipeOptions, runRecipe } from "./run";

export function addRecipeCommand(program: Command, recipes = RECIPES): void {
  const parent = program
    .command("recipe")
    .description("write the files that set something up, for each machine; without a name, list the recipes")
    .argument("[name]")
    .addOption(formatOption("text", "json"))
    .configureHelp({ showGlobalOptions: true })
    .action((name: string | undefined, { format }: RecipeOptions) => {
      // A recipe's own name never gets here, so this only words the refusal.
      if (name !== undefined) findRecipe(name);
      list(recipes, format);
    });
  for (const recipe of recipes) addRecipe(parent, recipe);
}

function list(recipes: readonly Recipe[], format: RecipeOptions["format"]): void {
  const rows = recipes.map(({ name, summary }) => [name, summary]);
  if (format === "json") printJson(recipes.map(({ name, title, summary }) => ({ name, title, summary })));
  else print(table(["RECIPE", "WHAT IT SETS UP"], rows));
}

function addRecipe(parent: Command, recipe: Recipe): void {
  const command = withReleaseOption(parent.command(recipe.name))
    .description(recipe.summary)
    .option("--answers <file>", "take the answers from this file; flags override them")
    .option("--dry-run", "print the files, and write nothing")
    .option("--out <folder>", "write the files here, in a folder for each machine")
    .option("--add-to-settings", "also add the recipe's entry to the settings")
    .option("--overwrite", "replace files, and an entry in the settings, that differ")
    .option("--yes", "ask nothing; this alone replaces nothing")
    .option("--settings <file>", "the settings file, in place of your own poolkeeper.jsonc");
  const flags = addFlags(command.optionsGroup("Answers:"), recipe);
  command.action(() => runRecipe(recipe, flags, command.optsWithGlobals<RecipeOptions>()));
}
