import { NotificationType, RequestType } from "vscode-languageserver";

/** The pools' names, in the order of the settings. Contacts nothing. */
export const GetPools = new RequestType<
  object,
  readonly { name: string; snapshot: boolean; readOnly: boolean }[],
  void
>("poolkeeper/pools");

/** Reads a pool's whole ads, for the lenses, completion and hover of open files. Gives what could not be read. */
export const LoadPool = new RequestType<{ pool: string }, readonly string[], void>("poolkeeper/loadPool");

/** From the pool service: another pool is loaded, or none. */
export const LoadedPoolChanged = new NotificationType<{ pool: string | null }>("poolkeeper/loadedPoolChanged");
