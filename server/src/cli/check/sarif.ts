/** SARIF 2.1.0, which code hosts show beside a change. */
import path from "node:path";
import { pathToFileURL } from "node:url";
import { version } from "../../../../package.json";
import { DISTINCT_RULES } from "../../rules";
import type { Location, Report } from "./report";

const LEVELS = { error: "error", warning: "warning", information: "note", hint: "note" } as const;

export function toSarif(reports: readonly Report[]): object {
  const rules = DISTINCT_RULES.map(({ code, severity, title, explanation }) => ({
    id: code,
    shortDescription: { text: title },
    help: { text: explanation, markdown: explanation },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const results = reports.map(({ entry }) => {
    const { artifactLocation, region } = physical(entry);
    const replacements = [{ deletedRegion: region, insertedContent: { text: entry.fix } }];
    return {
      ruleId: entry.code,
      level: LEVELS[entry.severity],
      message: { text: entry.message },
      locations: [{ physicalLocation: { artifactLocation, region } }],
      relatedLocations: entry.related?.map((note, id) => ({
        id,
        physicalLocation: physical(note),
        message: { text: note.message },
      })),
      fixes: entry.fix === undefined ? undefined : [{ artifactChanges: [{ artifactLocation, replacements }] }],
    };
  });
  const run = { tool: { driver: { name: "poolkeeper", version, rules } }, columnKind: "utf16CodeUnits", results };
  return { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
}

function physical({ file, line, column, endLine, endColumn }: Location) {
  const uri = path.isAbsolute(file)
    ? pathToFileURL(file).href
    : path.normalize(file).split(path.sep).map(encodeURIComponent).join("/");
  return { artifactLocation: { uri }, region: { startLine: line, startColumn: column, endLine, endColumn } };
}
