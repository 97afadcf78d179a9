import { NO_LINKS } from "../../../pools/links/report";
import { table } from "../../output";
import { type LinkOptions, printLinks, readLinks } from "./shared";

export async function listLinks(options: LinkOptions, signal: AbortSignal): Promise<void> {
  const reports = await readLinks([], options, signal);
  const rows = reports.map(({ link, health, summary }) => [
    ...[link.name, link.kind, link.from.name, link.to.name, link.declared ? "yes" : "no"],
    ...[health, health === "working" ? "" : summary],
  ]);
  const header = ["LINK", "KIND", "FROM", "TO", "DECLARED", "HEALTH", "WHY"];
  printLinks(reports, options, rows.length === 0 ? NO_LINKS : table(header, rows));
}
