import { RequestType } from "vscode-languageserver";

/** The settings file in effect. If there is none, the user's is created from a commented template. */
export const EnsureSettingsFile = new RequestType<object, { uri: string }, void>("poolkeeper/settingsFile");

/** From the server: a prompt of ssh's. Null declines it. */
export const AskSshPrompt = new RequestType<{ host: string; prompt: string }, string | null, void>(
  "poolkeeper/sshPrompt",
);

/** The doctor's report, in plain text, on one pool or on all. */
export const Diagnose = new RequestType<{ pool?: string }, string, void>("poolkeeper/diagnose");

export interface NewPool {
  readonly name: string;
  readonly collector?: string;
  readonly ssh?: string;
  /** An absolute path. */
  readonly snapshot?: string;
  readonly readOnly?: boolean;
}

/** The file that a pool would be added to, which may not exist yet. */
export const LocateSettingsFile = new RequestType<object, { uri: string }, void>("poolkeeper/locateSettingsFile");

/** Why the pool could not be added, or null. Contacts nothing. Without a name, the rest is checked. */
export const CheckNewPool = new RequestType<Partial<NewPool>, string | null, void>("poolkeeper/checkNewPool");

/** Runs the doctor's checks. Each problem is a cause with its cure. */
export const TestNewPool = new RequestType<NewPool, { ok: boolean; problems: string[] }, void>(
  "poolkeeper/testNewPool",
);

export const AddPool = new RequestType<NewPool, null, void>("poolkeeper/addPool");
