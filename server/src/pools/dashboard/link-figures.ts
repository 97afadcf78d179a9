import type { LinkCheck, LinkHealth, LinkReport } from "../links/health";
import type { Link } from "../links/link";
import { countJobs, type JobCounts } from "./queue-figures";
import type { Survey } from "./survey";
import { jobsOnLinks } from "./traffic";

/** What is known of the links so far. */
export interface LinkSurvey {
  readonly declared: readonly Link[];
  /** Also of those that only the ads show. */
  readonly reports: readonly LinkReport[];
  /** Why the links could not be read or checked. */
  readonly failure?: string;
}

/** Its fields are public. */
export interface LinkFigures extends Pick<Link, "name" | "kind" | "declared"> {
  readonly from: string;
  readonly to: string;
  readonly health: LinkHealth | "loading";
  /** Those that have gone this way and are still queued. Null if the link carries ads, or the queues were not read. */
  readonly jobs: JobCounts | null;
  readonly troubles: readonly Trouble[];
}

interface Trouble {
  readonly cause: NonNullable<LinkCheck["cause"]> | null;
  readonly message: string;
  readonly cure: string | null;
}

/** Of the links between the pools that are surveyed. Null if they could not be checked. */
export function linkFiguresOf(
  { declared, reports, failure }: LinkSurvey,
  surveys: readonly Survey[],
): LinkFigures[] | null {
  if (failure !== undefined) return null;
  const shown = new Set(surveys.map(({ pool }) => pool));
  const all = [...declared, ...reports.map(({ link }) => link).filter((link) => !link.declared)];
  const links = all.filter(({ from, to }) => shown.has(from.name) && shown.has(to.name));
  const traffic = jobsOnLinks(links, surveys);
  return links.map((link) => {
    const { name, kind, from, to } = link;
    const [report, jobs] = [reports.find((each) => each.link.name === name), traffic.get(link)];
    return {
      ...{ name, kind, from: from.name, to: to.name, declared: link.declared },
      health: report?.health ?? "loading",
      jobs: jobs ? countJobs(jobs) : null,
      troubles: report ? troublesOf(report) : [],
    };
  });
}

/** What decided the health, and whatever else has failed. The report has the rest. */
function troublesOf({ health, summary, checks }: LinkReport): Trouble[] {
  if (health === "working") return [];
  const grave = checks.filter(({ result, message }) => result === "failed" || message === summary);
  const told = grave.map(({ cause, message, cure }) => ({ cause: cause ?? null, message, cure: cure ?? null }));
  return told.length > 0 ? told : [{ cause: null, message: summary, cure: null }];
}
