/** How lenses and hints read. */
import type { Command, InlayHint } from "vscode-languageserver";
import type { QueueSite, Site } from "../editor";
import { figure } from "../pools/model/wording";
import { duration } from "../text/wording";
import type { Answer, LoadedFacts } from "./pools/lens-requests";

export const MINUTE_MS = 60_000;
const LOAD_POOL = "poolkeeper.loadPool";
const LONGEST_TITLE = 240;

export function offerAt({ kind }: Site): Command {
  const what = kind === "queue" ? "which slots this matches" : "what this file's policies would do";
  return { title: `Load a pool to see ${what}`, command: LOAD_POOL };
}

export function reload({ pool, snapshot, at }: LoadedFacts): Command {
  const age = Date.now() - at;
  const when = age < MINUTE_MS ? "just now" : `${duration(age / 1000)} ago`;
  return { title: `${snapshot ? "recorded" : "read"} ${when} · reload`, command: LOAD_POOL, arguments: [pool] };
}

export function hintsAt(site: QueueSite, { clauses }: Answer): InlayHint[] {
  return site.clauses.flatMap(({ end }, index) => {
    const slots = clauses[index];
    if (slots === undefined) return [];
    const label = `${figure(slots)} ${slots === 1 ? "slot" : "slots"}`;
    return {
      position: end,
      label,
      tooltip: "The slots that this clause accepts by itself, as they are now.",
      paddingLeft: true,
    };
  });
}

/** One line, in which the editor does not take `$(name)` for an icon. */
export function titled(text: string): string {
  const line = text.replace(/\s+/g, " ").replaceAll("$(", "$\u200b(");
  return line.length > LONGEST_TITLE ? `${line.slice(0, LONGEST_TITLE)}…` : line;
}
