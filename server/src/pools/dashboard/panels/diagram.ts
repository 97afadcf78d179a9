/** The pools and their links in words. */
import { figure } from "../../model/wording";
import type { LinkFigures } from "../link-figures";
import type { PoolFigures } from "../pool-figures";
import { counted, type Link, ratio } from "./panel";

const KINDS: Record<LinkFigures["kind"], string> = {
  flock: "Flocking",
  "condor-c": "Condor-C",
  route: "Job route",
  forward: "Forwards ads",
};

/** The gravest first. */
const STATUSES: Record<(PoolFigures | LinkFigures)["health"], string> = {
  "cut-off": "Cut off",
  broken: "Broken",
  stale: "Stale",
  warning: "Warning",
  unknown: "Unknown",
  loading: "Checking",
  answering: "Answering",
  working: "Working",
};

export function diagramOf(pools: readonly PoolFigures[], links: readonly LinkFigures[] | null) {
  const place = (pool: string) => pools.findIndex(({ name }) => name === pool);
  const ordered = (links ?? []).toSorted((a, b) => place(a.from) - place(b.from) || place(a.to) - place(b.to));
  const none = links ? "No link is known. Connect Pools sets them up." : "The links cannot be checked.";
  const ofLinks = ordered.length > 0 ? tally(ordered, "link") : none;
  return { summary: `${tally(pools, "pool")} ${ofLinks}`, pools: pools.map(wordPool), links: ordered.map(wordLink) };
}

function tally(all: readonly (PoolFigures | LinkFigures)[], noun: string): string {
  const parts = Object.entries(STATUSES).flatMap(([key, status]) => {
    const { length } = all.filter(({ health }) => health === key);
    return length > 0 ? `${figure(length)} ${status.toLowerCase()}` : [];
  });
  return `${counted(all.length, noun)}: ${parts.join(", ")}.`;
}

function wordPool({ name, health, cause, meta, via, use, jobs }: PoolFigures) {
  const rows = (view: Link["view"]) => ({ view, pool: name });
  const cores = use && use.cpus > 0 ? use : undefined;
  const none = use && !meta ? "No slots" : undefined;
  const roles = [
    meta && "Meta collector",
    via !== null && `Read through ${via}`,
    health === "cut-off" && use && "Last known figures",
  ];
  return {
    ...{ name, health, status: STATUSES[health], cause: cause ?? undefined },
    role: roles.filter((role) => typeof role === "string").join(" · ") || undefined,
    share: cores && ratio(cores.cpusInUse, cores.cpus),
    use: cores ? `${figure(cores.cpusInUse)} of ${counted(cores.cpus, "core")} in use` : none,
    jobs: jobs ? wordJobs(jobs) : undefined,
    ...{ slots: rows("slots"), queues: rows("queues") },
  };
}

function wordLink({ name, kind, from, to, declared, health, jobs, troubles }: LinkFigures) {
  return {
    ...{ name, from, to, health, kind: KINDS[kind] },
    status: declared ? STATUSES[health] : `${STATUSES[health]}, not in the settings`,
    jobs: jobs ? wordJobs(jobs) : undefined,
    troubles: troubles.map(({ message, cure }) => ({ cause: message, cure: cure ?? undefined })),
  };
}

function wordJobs({ idle, running, held }: NonNullable<PoolFigures["jobs"]>): string {
  const some = Object.entries({ waiting: idle, running, held }).filter(([, jobs]) => jobs > 0);
  return (
    some.map(([state, jobs], index) => `${index === 0 ? counted(jobs, "job") : figure(jobs)} ${state}`).join(", ") ||
    "No jobs"
  );
}
