import { sum } from "../../model/group";
import { describeMemory, figure } from "../../model/wording";
import type { Fate, IdleCores } from "../idle-cores";
import type { Share } from "../shares";
import { slotsWhere } from "./links";
import { type Content, counted, type Link, percent, ratio } from "./panel";

/** A filter that named more would be too long to read, or to pass to a tool. */
const MOST_NAMED = 100;

const FATES: readonly (readonly [Fate, string])[] = [
  ["usable", "Waiting jobs can use"],
  ["stranded", "Stranded for want of memory"],
  ["unmatched", "No waiting job matches"],
  ["spare", "No job is left to want them"],
  ["untried", "Not tried"],
];

export function usersContent(users: readonly Share[]): Content {
  const linkOf = ({ name }: Share) => (name === null ? undefined : slotsWhere`RemoteUser == ${name}`);
  return sharesContent(users, "User", linkOf);
}

export function groupsContent(groups: readonly Share[]): Content {
  if (groups.every(({ name }) => name === null)) return { summary: "No slot is in use by an accounting group." };
  return sharesContent(groups, "Group", ({ name, accounts }) => {
    if (name === null) return slotsWhere`RemoteUser =!= undefined && AccountingGroup =?= undefined`;
    const few = accounts.length > 0 && accounts.length <= MOST_NAMED;
    return few ? slotsWhere`member(AccountingGroup, ${accounts})` : slotsWhere`RemoteGroup == ${name}`;
  });
}

function sharesContent(shares: readonly Share[], noun: string, linkOf: (share: Share) => Link | undefined): Content {
  if (shares.length === 0) return { summary: "No slot is in use." };
  const total = sum(shares, ({ cpus }) => cpus);
  const named = shares.filter(({ name }) => name !== null);
  const held = sum(named, ({ cpus }) => cpus);
  const gpus = shares.some((share) => share.gpus > 0);
  return {
    summary: `${counted(held, "core")} in use by ${counted(named.length, noun.toLowerCase())}.`,
    columns: [noun, "Cores", "Share", "Memory", ...(gpus ? ["GPUs"] : [])],
    lines: shares.map((share) => ({
      cells: [
        ...[share.name ?? "(none)", figure(share.cpus), percent(ratio(share.cpus, total))],
        ...[describeMemory(share.memoryMiB), ...(gpus ? [figure(share.gpus)] : [])],
      ],
      share: ratio(share.cpus, total),
      link: linkOf(share),
    })),
  };
}

export function idleContent(idle: IdleCores): Content {
  const { cores, slots, waitingJobs, placedJobs, untriedJobs, approximate } = idle;
  const total = sum(Object.values(cores), Number);
  if (total === 0) return { summary: `No core is idle. Waiting for one: ${counted(waitingJobs, "job")}.` };
  const fates = FATES.filter(([fate]) => fate !== "untried" || cores.untried > 0);
  const bound = cores.untried > 0 || untriedJobs > 0 ? "At least " : "";
  return {
    summary:
      waitingJobs === 0
        ? `${counted(total, "idle core")}, and no job waits for a slot.`
        : `${bound}${figure(placedJobs)} of ${counted(waitingJobs, "waiting job")} would fit on ${counted(total, "idle core")}.`,
    columns: ["Idle cores", "Cores", "Share", "Slots"],
    lines: fates.map(([fate, label]) => ({
      cells: [label, figure(cores[fate]), percent(ratio(cores[fate], total)), figure(slots[fate].length)],
      share: ratio(cores[fate], total),
      link: cores[fate] > 0 ? slotsWhere`member(Name, ${slots[fate].slice(0, MOST_NAMED)})` : undefined,
    })),
    notes: [
      cores.untried > 0 && "There was too much to match it all, so only a sample of the slots was tried.",
      untriedJobs > 0 && `Not tried: ${counted(untriedJobs, "job")} of the rarest kinds.`,
      approximate && "Some requirements choose attributes as they run, as with eval(), so these figures may be off.",
      fates.some(([fate]) => slots[fate].length > MOST_NAMED) && `A row leads to ${MOST_NAMED} of its slots at most.`,
    ],
  };
}
