import type { Recipe } from "./recipe";
import { slurmRecipe } from "./slurm";

export const RECIPES: readonly Recipe[] = [slurmRecipe];
