import { desktopsRecipe } from "./desktop";
import type { Recipe } from "./recipe";
import { slurmRecipe } from "./slurm";
import { vmPoolRecipe } from "./vm";

export const RECIPES: readonly Recipe[] = [slurmRecipe, vmPoolRecipe, desktopsRecipe];
