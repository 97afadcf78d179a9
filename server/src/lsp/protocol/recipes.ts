import { RequestType } from "vscode-languageserver";

export const ListRecipes = new RequestType<object, { name: string; title: string; summary: string }[], void>(
  "poolkeeper/listRecipes",
);

/** The client keeps the answers and never looks into them, so the server keeps nothing. */
export interface RecipeDraft {
  readonly recipe: string;
  readonly answers: Readonly<Record<string, unknown>>;
}

export interface Question {
  readonly title: string;
  readonly description: string;
  /** The answer so far, or the default. */
  readonly text: string;
  readonly choices?: readonly string[];
  /** How a choice is shown, if not as it is. */
  readonly captions?: Readonly<Record<string, { readonly label: string; readonly description: string }>>;
  readonly example?: string;
  /** What an empty answer means, if it is allowed. */
  readonly ifEmpty?: string;
  readonly problem?: string;
}

export interface RecipeQuestion extends Question {
  readonly advanced: boolean;
}

export interface RecipeForm {
  readonly draft: RecipeDraft;
  readonly questions: readonly RecipeQuestion[];
  /** Those that no question would mend. */
  readonly problems: readonly string[];
}

/** With `file`, the answers are read from there. */
export const GetRecipeForm = new RequestType<RecipeDraft & { file?: string }, RecipeForm, void>(
  "poolkeeper/recipeForm",
);

/** The form once a question has this answer, and the index of the next question. Or else why the answer is refused. */
export const AnswerRecipe = new RequestType<
  RecipeDraft & { index: number; text: string },
  { form: RecipeForm; next: number } | { refusal: string },
  void
>("poolkeeper/answerRecipe");

export interface RecipeChange {
  readonly state: "new" | "same" | "differs";
  readonly existing?: string;
  readonly text: string;
}

export interface RecipeOutput extends RecipeChange {
  /** Within the folder, with forward slashes. */
  readonly name: string;
  /** Absent for the instructions and the answers. */
  readonly file?: {
    readonly machine: string;
    readonly path: string;
    readonly purpose: string;
    readonly language?: "config" | "submit";
  };
}

/** Writes nothing. Without a folder, every file is new. */
export const PreviewRecipe = new RequestType<RecipeDraft & { folder?: string }, RecipeOutput[], void>(
  "poolkeeper/previewRecipe",
);

/** `replacing` has the text that the user agreed to lose, by the file's name. No other file is replaced. */
export const WriteRecipe = new RequestType<
  RecipeDraft & { folder: string; replacing: Readonly<Record<string, string | undefined>> },
  null,
  void
>("poolkeeper/writeRecipe");

/** What the recipe's entry would do to the settings. Null if it has none. */
export const PreviewRecipeSettings = new RequestType<RecipeDraft, (RecipeChange & { file: string }) | null, void>(
  "poolkeeper/previewRecipeSettings",
);

/** Refused unless the settings still are `existing`. */
export const WriteRecipeSettings = new RequestType<RecipeDraft & { existing: string }, null, void>(
  "poolkeeper/writeRecipeSettings",
);
