import { figure } from "../../model/wording";
import type { Figures } from "../figures";
import { FREE } from "../market";
import type { Part } from "../survey";
import { daemonsContent, versionsContent } from "./health-panels";
import { failuresContent, holdsContent, memoryContent } from "./job-panels";
import { jobsWhere, slotsWhere } from "./links";
import { type Content, type Link, type Mark, markOf, type Panel, percent, ratio, toPanel } from "./panel";
import { groupsContent, idleContent, usersContent } from "./use-panels";

/** One headline figure. */
export interface Tile {
  readonly label: string;
  readonly value: string;
  readonly mark?: Mark;
  readonly link?: Link;
}

export function tilesOf({ gaps, machines, use, idleCores, jobs }: Figures): Tile[] {
  function tile(label: string, part: Part, value: string | null, link?: Link): Tile {
    return { label, value: value ?? "?", mark: markOf(gaps, [part], value !== null), link };
  }
  const usable =
    idleCores && (idleCores.cores.untried + idleCores.untriedJobs > 0 ? "≥ " : "") + figure(idleCores.cores.usable);
  return [
    tile("Machines", "machines", machines && figure(machines.length), { view: "slots" }),
    tile("Cores", "machines", use && figure(use.cpus)),
    tile("Cores in use", "machines", use && percent(ratio(use.cpusInUse, use.cpus)), slotsWhere`State == "Claimed"`),
    tile("Idle cores", "machines", use && figure(use.freeCpus), { view: "slots", filter: FREE }),
    tile("Usable idle cores", "market", usable),
    tile("Running jobs", "queues", jobs && figure(jobs.running), jobsWhere`JobStatus == 2`),
    tile("Idle jobs", "queues", jobs && figure(jobs.idle), jobsWhere`JobStatus == 1`),
    tile("Held jobs", "queues", jobs && figure(jobs.held), jobsWhere`JobStatus == 5`),
  ];
}

export function panelsOf(figures: Figures): Panel[] {
  function panel<Data>(title: string, parts: readonly Part[], data: Data | null, word: (data: Data) => Content): Panel {
    return toPanel(title, markOf(figures.gaps, parts, data !== null), data === null ? null : word(data));
  }
  return [
    panel("Idle cores", ["market"], figures.idleCores, idleContent),
    panel("Holds", ["queues"], figures.holds, holdsContent),
    panel("Failing machines", ["history", "queues"], figures.failures, failuresContent),
    panel("Use by user", ["machines"], figures.users, usersContent),
    panel("Use by group", ["machines"], figures.groups, groupsContent),
    panel("Memory", ["queues"], figures.memory, memoryContent),
    panel("Daemons", ["daemons", "machines"], figures.health, daemonsContent),
    panel("Versions", ["daemons", "machines"], figures.health, versionsContent),
  ];
}

/** One failure often costs several parts, and is told once. */
export function noticesOf({ gaps }: Figures, ofLinks?: string): { readonly text: string; readonly fault: boolean }[] {
  const told = gaps.filter(({ kind }) => kind !== "loading");
  const notices = told.map(({ pool, kind, message }) => ({ text: `${pool}: ${message}`, fault: kind !== "absent" }));
  if (ofLinks !== undefined) notices.push({ text: `The links cannot be checked. ${ofLinks}`, fault: true });
  return [...new Map(notices.map((notice) => [notice.text, notice])).values()];
}
