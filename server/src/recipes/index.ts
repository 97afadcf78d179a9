import { connectRecipe } from "./connect";
import { desktopsRecipe } from "./desktop";
import { notebooksRecipe } from "./notebooks";
import type { Recipe } from "./recipe";
import { routesRecipe } from "./routes";
import { slurmRecipe } from "./slurm";
import { vmPoolRecipe } from "./vm";

export const RECIPES: readonly Recipe[] = [
  connectRecipe,
  routesRecipe,
  slurmRecipe,
  vmPoolRecipe,
  desktopsRecipe,
  notebooksRecipe,
];
