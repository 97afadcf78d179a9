import { RequestType } from "vscode-languageserver";

/** The client's command behind a lens. Its argument is that of `GetWhatIfReport`. */
export const SHOW_WHAT_IF = "poolkeeper.showWhatIf";

export interface LensAddress {
  readonly uri: string;
  readonly site: string;
}

/** The slots or jobs that a lens counts, with the evidence. Fails, with the cause, if there is no count. */
export const GetWhatIfReport = new RequestType<LensAddress, { name: string; text: string }, void>(
  "poolkeeper/whatIfReport",
);
