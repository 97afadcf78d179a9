/** "What would this do?" above requirements and policies. Until a pool is loaded, the pool service is not asked. */
import path from "node:path";
import {
  type CancellationToken,
  type CodeLens,
  type InlayHint,
  LSPErrorCodes,
  ResponseError,
  type ServerCapabilities,
} from "vscode-languageserver";
import { pathOf, type Site } from "../editor";
import { UserError } from "../text/errors";
import type { Editing } from "./editing";
import { hintsAt, MINUTE_MS, offerAt, reload, titled } from "./lens-titles";
import {
  type Answer,
  AnswerBriefly,
  AnswerInFull,
  AwaitDaemons,
  GetLoadedFacts,
  type LoadedFacts,
  type Question,
} from "./pools/lens-requests";
import { GetWhatIfReport, SHOW_WHAT_IF } from "./protocol";
import { passedOn } from "./refusal";

export const LENS_CAPABILITIES: ServerCapabilities = { codeLensProvider: {}, inlayHintProvider: true };

export function serveLensRequests({ connection, client, documents, workspace, pools, onFailure }: Editing): void {
  let facts: Promise<LoadedFacts> | undefined;
  let ageing: NodeJS.Timeout | undefined;
  const loadedFacts = () => (facts ??= pools.request(GetLoadedFacts, {}));
  const sitesIn = (uri: string) => (documents.get(uri) && workspace.features(pathOf(uri))?.lensSites?.()) ?? [];

  async function questionAt(site: Site): Promise<Question> {
    const { release } = workspace;
    if (site.kind === "policy") return { release, knob: site.id, proposal: site.proposal() };
    return { release, job: site.job((await loadedFacts()).submitter), clauses: site.clauses.map(({ text }) => text) };
  }

  async function answerAt(site: Site, token: CancellationToken): Promise<Answer> {
    try {
      return await pools.request(AnswerBriefly, await questionAt(site), token);
    } catch (error) {
      const refused = error instanceof ResponseError && error.code === LSPErrorCodes.RequestFailed;
      if (refused || error instanceof UserError) return { headline: `no count: ${error.message}`, clauses: [] };
      throw error;
    }
  }

  async function lensesIn(uri: string, token: CancellationToken): Promise<CodeLens[]> {
    const sites = sitesIn(uri).sort((a, b) => a.range.start.line - b.range.start.line);
    if (pools.loadedPool === undefined)
      return sites.slice(0, 1).map((site) => ({ range: site.range, command: offerAt(site) }));
    const lenses: CodeLens[] = [];
    for (const [index, site] of sites.entries()) {
      const { range, id } = site;
      const { headline } = await answerAt(site, token);
      const title = titled(site.kind === "policy" && site.label ? `${site.label}: ${headline}` : headline);
      lenses.push({ range, command: { title, command: SHOW_WHAT_IF, arguments: [{ uri, site: id }] } });
      // One `use` line may set several policies.
      if (sites[index + 1]?.range.start.line !== range.start.line)
        lenses.push({ range, command: reload(await loadedFacts()) });
    }
    return lenses;
  }

  async function hintsIn(uri: string, token: CancellationToken): Promise<InlayHint[]> {
    const sites = pools.loadedPool === undefined ? [] : sitesIn(uri).filter((site) => site.kind === "queue");
    const written = sites.filter(({ clauses }) => clauses.length > 0);
    return (await Promise.all(written.map(async (site) => hintsAt(site, await answerAt(site, token))))).flat();
  }

  /** A bug is only logged, since it would come up again at every keystroke. */
  function quietly<Item>(work: (uri: string, token: CancellationToken) => Promise<Item[]>) {
    return ({ textDocument: { uri } }: { textDocument: { uri: string } }, token: CancellationToken) =>
      work(uri, token).catch((error: unknown) => {
        if (token.isCancellationRequested) throw new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled.");
        onFailure(`A lens in ${uri}`, error);
        return [];
      });
  }

  function refresh(): void {
    if (client.workspace?.codeLens?.refreshSupport) connection.sendRequest("workspace/codeLens/refresh").catch(gone);
    if (client.workspace?.inlayHint?.refreshSupport) connection.languages.inlayHint.refresh().catch(gone);
  }

  pools.onLoadedPoolChange(() => {
    facts = undefined;
    clearInterval(ageing);
    refresh();
    if (pools.loadedPool === undefined) return;
    ageing = setInterval(refresh, MINUTE_MS).unref();
    pools.request(AwaitDaemons, {}).then(refresh).catch(gone);
  });
  // A policy in one file may be made of macros in another, and the editor asks again only about the one that changed.
  documents.onDidSave(() => pools.loadedPool !== undefined && refresh());
  connection.onCodeLens(quietly(lensesIn));
  connection.languages.inlayHint.on(quietly(hintsIn));
  connection.onRequest(GetWhatIfReport, async ({ uri, site: id }, token) => {
    try {
      const site = sitesIn(uri).find((each) => each.id === id);
      if (!site || pools.loadedPool === undefined)
        throw new UserError("This lens is out of date. Open its file again.");
      const text = await pools.request(AnswerInFull, await questionAt(site), token);
      return { name: `What if ${site.kind === "policy" ? id : path.basename(pathOf(uri))}.txt`, text: `${text}\n` };
    } catch (error) {
      throw passedOn(error);
    }
  });
}

function gone(): void {
  // These fail only once the editor or the pool service has ended, and that is dealt with where it is noticed.
}
