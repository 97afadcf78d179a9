import type { Details } from "./actions/details";
import type { Documents } from "./documents";
import type { Server } from "./server";

/** What the commands share. */
export interface Context {
  readonly server: Server;
  readonly details: Details;
  readonly documents: Documents;
  readonly extensionPath: string;
}
