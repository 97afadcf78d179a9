import type { Recipe } from "./recipe";

export const RECIPES: readonly Recipe[] = [];
