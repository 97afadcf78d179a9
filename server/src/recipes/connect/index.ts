import type { Recipe } from "../recipe";
import { connectFiles } from "./files";
import { grantsOf } from "./grants";
import { connectInstructions } from "./instructions";
import { connectNotes } from "./notes";
import { connectOptions } from "./options";
import { planOf } from "./plan";
import { linkEntries, poolEntries } from "./settings";

export const connectRecipe: Recipe<typeof connectOptions> = {
  name: "connect",
  title: "Connect pools",
  summary: "Lets the jobs of one pool run in others, behind NAT or run by someone else, and lists them in one place.",
  options: connectOptions,
  make(options) {
    const plan = planOf(options);
    const grants = grantsOf(plan);
    return {
      files: connectFiles(plan, grants),
      instructions: connectInstructions(plan, grants),
      notes: connectNotes(plan),
      settings: { pools: poolEntries(plan), links: linkEntries(plan) },
    };
  },
};
