/** The answer first, then the jobs or slots. */
import type { ClauseAnalysis } from "../../match/analysis";
import { someOf } from "../../text/wording";
import { partition } from "../model/group";
import { figure } from "../model/wording";
import type { DraftJob } from "./draft-job";
import type { Forecast, JobForecast } from "./forecast";
import type { MatchForecast } from "./matching";
import { DEEDS, matchHeadline, policyHeadline } from "./wording";

export interface Setting {
  readonly pool: string;
  readonly at: Date;
  /** The longest that a list may be. */
  readonly most: number;
}

export function policyReport(forecast: Forecast, { pool, at, most }: Setting): string {
  const { knob, kind, value, running, jobs, notes } = forecast;
  const groups = [...partition(jobs, (job) => headingFor(job, DEEDS[kind][0]))];
  const rank = ({ effect }: JobForecast) => ["yes", "later", "untold", "no"].indexOf(effect);
  const rowOf = ({ schedd, id, owner, state }: JobForecast) =>
    `${`${schedd}#${id}`.padEnd(32)}  ${state.padEnd(9)}  ${owner}`;
  return paragraphs([
    [`${knob}: ${policyHeadline(forecast, pool)}`],
    [
      `New:      ${value || "(not set)"}`,
      ...running.map((each) => `Running:  ${each || "(not set)"}`),
      `Ads of:   ${at.toISOString()}`,
    ],
    ...groups
      .sort(([, [a]], [, [b]]) => rank(a) - rank(b))
      .map(([heading, members]) => list(heading, members.map(rowOf), most)),
    notes,
  ]);
}

function headingFor({ effect, now, remark }: JobForecast, verb: string): string {
  const headings = {
    yes: `Would ${verb}${now ? ", as the running value does" : ""}`,
    later: "True of these running jobs, but it applies only after they leave their slots",
    no: `Would not ${verb}${now ? ", though the running value does" : ""}`,
    untold: "Cannot tell",
  };
  return headings[effect] + (remark === undefined ? "" : `: ${remark}`);
}

export function matchReport(forecast: MatchForecast, draft: DraftJob, { pool, at, most }: Setting): string {
  const { owner, arch, opSys, domain } = draft.submitter;
  const names = (now: boolean) => forecast.matches.filter(({ fitsNow }) => fitsNow === now).map(({ name }) => name);
  return paragraphs([
    [`The submit file: ${matchHeadline(forecast, pool, draft.firstOfMany)}`, `Ads of: ${at.toISOString()}`],
    list(
      "What would help",
      forecast.suggestions.map(({ text }) => text),
      most,
    ),
    [
      "Slots that each clause accepts, as they are now:",
      ...forecast.clauses.map((clause) => counted(clause.matching, clause)),
    ],
    forecast.refusals.length === 0
      ? []
      : [
          "Slots that the job accepts, and that refuse it:",
          ...forecast.refusals
            .slice(0, most)
            .map((each) => counted(each.slots, { ...each, text: `${each.attribute}: ${each.text}` })),
        ],
    list("Could start it now", names(true), most),
    list("Could once running jobs leave", names(false), most),
    [
      `It is taken to be submitted by ${owner}, on ${arch} ${opSys} in the file system domain ${domain}.`,
      "The access point's own defaults and transforms may change it.",
    ],
  ]);
}

function counted(slots: number, { text, missing }: Pick<ClauseAnalysis, "text" | "missing">): string {
  const lacking = missing.map(({ attribute, slots }) => `${attribute} on ${figure(slots)}`);
  return `${figure(slots).padStart(8)}  ${text}${lacking.length > 0 ? `  (for want of ${someOf(lacking, 3)})` : ""}`;
}

function list(heading: string, rows: readonly string[], most: number): string[] {
  if (rows.length === 0) return [];
  const rest = rows.length > most ? [`and ${figure(rows.length - most)} more, which --format json lists`] : [];
  return [`${heading} (${figure(rows.length)}):`, ...[...rows.slice(0, most), ...rest].map((row) => `  ${row}`)];
}

function paragraphs(all: readonly (readonly string[])[]): string {
  return all.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}
