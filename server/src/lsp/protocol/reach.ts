import { RequestType } from "vscode-languageserver";

/** The settings file in effect. If there is none, the user's is created from a commented template. */
export const EnsureSettingsFile = new RequestType<object, { uri: string }, void>("poolkeeper/settingsFile");
