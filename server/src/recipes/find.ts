import { UsageError } from "../text/errors";
import { RECIPES } from "./index";
import type { Recipe } from "./recipe";

export function findRecipe(name: string): Recipe {
  const recipe = RECIPES.find((each) => each.name === name);
  if (recipe) return recipe;
  throw new UsageError(`There is no recipe "${name}". Choose from: ${RECIPES.map((each) => each.name).join(", ")}.`);
}
