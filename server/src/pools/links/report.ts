import type { Outcome } from "../actions/plan";
import { describeCheck } from "../doctor/report";
import { groupBy } from "../model/group";
import { judgeLink, type LinkCheck, type LinkReport } from "./health";
import { FAULT } from "./probe/verdict";

export const NO_LINKS =
  'The settings declare no link, and the pools\' ads show none. The recipe "connect" (Connect Pools) makes some.';

export function withProbes(reports: readonly LinkReport[], outcomes: readonly Outcome[]): LinkReport[] {
  return reports.map((report) => {
    const outcome = outcomes.find(({ target }) => target === report.link.name);
    return outcome ? withProbe(report, outcome) : report;
  });
}

/** A job that got across settles what reading could not see, and shows that no fault was total. */
function withProbe(report: LinkReport, { result, message }: Outcome): LinkReport {
  if (result !== "done") {
    // One that could not even be sent, as from a read-only pool, says nothing against the link.
    const isFault = result === "failed" && message.includes(FAULT);
    const probe: LinkCheck = { result: isFault ? "failed" : "unknown", cause: "probe", message };
    return judgeLink(report.link, [...report.checks, probe]);
  }
  const seen = report.checks.filter((check) => check.result !== "unknown");
  const milder = seen.map((check): LinkCheck => (check.result === "failed" ? { ...check, result: "warning" } : check));
  return judgeLink(report.link, [...milder, { result: "ok", cause: "probe", message }]);
}

export function tallyLinks(reports: readonly LinkReport[]): string {
  const counts = groupBy(
    reports,
    ({ health }) => health,
    ({ length }, health) => `${length} ${health}`,
  );
  return `Links: ${[...counts.values()].join(", ")}.`;
}

/** Plain text, for a terminal and an editor alike. */
export function describeLinks(reports: readonly LinkReport[]): string {
  if (reports.length === 0) return NO_LINKS;
  return reports
    .map(({ link: { name, kind, from, to, declared }, health, checks }) => {
      const title = `Link ${name} (${kind}, from ${from.name} to ${to.name}): ${health}`;
      const note = declared
        ? []
        : ['  The ads show it. Add it to "links" in the settings, or it vanishes when it breaks.'];
      return [title, ...note, ...checks.map(describeCheck)].join("\n");
    })
    .join("\n\n");
}
