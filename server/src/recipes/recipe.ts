import type * as z from "zod";
import type { LinkSettings } from "../pools/settings/links";
import type { PoolSettings } from "../pools/settings/schema";

export type Scalar = string | number | boolean;

/** What an option may say of itself in `.meta()`, beside zod's own `title`, `description` and `examples`. */
export interface OptionHints {
  /** It applies only if each of these earlier options has this value, or one of these. It is optional to zod. */
  askedIf?: Readonly<Record<string, Scalar | readonly Scalar[]>>;
  /** With `askedIf`: where it applies, it must be answered. */
  needed?: boolean;
  /** It can be set, but nobody is asked for it. */
  advanced?: boolean;
}

declare module "zod" {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- This is how zod's metadata is extended.
  interface GlobalMeta extends OptionHints {}
}

export interface RecipeFile {
  /** Which machines it is for, as a folder's name: "execute-nodes". */
  readonly machine: string;
  /** Where it goes on them: an absolute path, POSIX or Windows. One with a relative path is used from the folder. */
  readonly path: string;
  readonly text: string;
  /** In one sentence. */
  readonly purpose: string;
  /** Such as 0o755. The default is 0o644. */
  readonly mode?: number;
  /** The default is root. */
  readonly owner?: string;
  /** Our checker's name for it. Such a file is refused unless it is clean. */
  readonly language?: "config" | "submit";
}

/** Something that the admin does by hand, such as making a key, which must never pass through here. */
export interface Instruction {
  readonly machine: string;
  readonly purpose: string;
  readonly commands: readonly string[];
}

export interface Setup {
  readonly files: readonly RecipeFile[];
  /** In the order in which they are done, once the files are in place. */
  readonly instructions: readonly Instruction[];
  /** Why it chose as it did, and what the admin must know first. */
  readonly notes: readonly string[];
  readonly settings?: Addition;
}

/** What goes into poolkeeper.jsonc. */
export type Addition = DutyAddition | LinkAddition;

/** An entry for one of the lists that the controller maintains. */
export interface DutyAddition {
  readonly list: string;
  readonly entry: Readonly<Record<string, unknown>>;
  /** A new pool that the entry names. It is added to `pools`, unless one there has its name. */
  readonly pool?: { readonly name: string; readonly collector: string };
}

export interface LinkAddition {
  /** The first is where jobs are submitted. The tokens are there, so the others are reached by its ssh. */
  readonly pools: readonly PoolSettings[];
  readonly links: readonly LinkSettings[];
}

/** Typed options in, files out. It does no I/O, and the same options give the same files. */
export interface Recipe<Options extends z.ZodObject = z.ZodObject> {
  /** After `poolkeeper recipe`. */
  readonly name: string;
  readonly title: string;
  readonly summary: string;
  /** The flags, the editor's questions and the answers file all come from this. Each field has a description. */
  readonly options: Options;
  make(options: z.output<Options>): Setup;
}
