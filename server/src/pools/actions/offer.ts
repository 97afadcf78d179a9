/** How an action meets the user. Its command, menu entries, questions and rows are all made from this. */
import type { Remark } from "../filter";
import type { JobState } from "../model/job";

/** What it can be done to, as that was last seen. The plan looks again. */
export type Subject =
  | { readonly kind: "job"; readonly states: readonly JobState[] }
  | { readonly kind: "machine"; readonly draining: boolean }
  | { readonly kind: "daemon"; readonly onlyMasters?: boolean }
  | { readonly kind: "user" };

export interface TypedInput<Value> {
  /** For `--help`. */
  readonly help: string;
  /** For the editor, which does not ask without one. */
  readonly prompt?: string;
  readonly example?: string;
  /** It may be left empty, and so is an option of the command and not an argument. */
  readonly optional?: boolean;
  /** Throws a UserError for text that stands for no value. */
  readonly read: (text: string) => Value;
  /** What the plan would say of it, while the user can still mend it. */
  readonly remark?: (text: string) => Promise<Remark | undefined> | Remark | undefined;
}

export interface Choice<Value> {
  readonly value: Value;
  readonly label: string;
  readonly description: string;
  /** The command's switch for it. The default has none. */
  readonly flag?: string;
}

export interface ChosenInput<Value> {
  readonly prompt: string;
  readonly choices: readonly Choice<Value>[];
}

export type Input<Value = unknown> = TypedInput<Value> | ChosenInput<Value>;

export interface Offer<Options> {
  readonly subject: Subject;
  /** In the palette and in menus. */
  readonly title: string;
  /** With a codicon it is also a button on the row, at this place among the others. */
  readonly inline?: { readonly icon: string; readonly place: number };
  /** Ends "Choose each job" and "There is no job". */
  readonly purpose: string;
  /** The dialog's. */
  readonly button: string;
  /** For `--help`. An action without one has a command that is written by hand. */
  readonly summary?: string;
  /** In the order in which they are asked. */
  readonly inputs?: { readonly [Key in keyof Options]?: Input<Exclude<Options[Key], undefined>> };
}
