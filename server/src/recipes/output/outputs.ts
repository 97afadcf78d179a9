import { UserError } from "../../text/errors";
import { answersText } from "../answers-file";
import type { Answers } from "../fields";
import type { Recipe, RecipeFile, Setup } from "../recipe";
import { ANSWERS_FILE, instructionsText } from "./instructions";
import { DEFAULT_MODE, folderOf, placeOf } from "./place";

export const INSTRUCTIONS_FILE = "INSTRUCTIONS.md";

/** One file of the folder that a recipe is written to. */
export interface Output {
  /** Within the folder, with forward slashes. */
  readonly name: string;
  readonly text: string;
  readonly mode: number;
  /** Absent for the instructions and the answers, which go to no machine. */
  readonly file?: RecipeFile;
}

export function outputsOf(recipe: Recipe, answers: Answers, setup: Setup): Output[] {
  const outputs = [
    ...setup.files.map((file) => ({
      name: `${folderOf(file)}/${placeOf(file)}`,
      text: file.text,
      mode: file.mode ?? DEFAULT_MODE,
      file,
    })),
    { name: INSTRUCTIONS_FILE, text: instructionsText(recipe, setup), mode: DEFAULT_MODE },
    { name: ANSWERS_FILE, text: answersText(recipe, answers), mode: DEFAULT_MODE },
  ];
  // The folder may be on a disk that ignores case.
  const names = outputs.map(({ name }) => name.toLowerCase());
  const twice = outputs.find(({ name }, index) => names.indexOf(name.toLowerCase()) !== index);
  if (twice) throw new UserError(`Two files would be ${twice.name}. Give them, or their machines, different names.`);
  return outputs;
}
