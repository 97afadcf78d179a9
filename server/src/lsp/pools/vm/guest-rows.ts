import { jobTarget } from "../../../pools/actions/targets";
import { partition } from "../../../pools/model/group";
import type { Failure, FleetJob, JoinedGuest, Standing } from "../../../provision/vm/sight";
import { count } from "../../../text/wording";
import type { RowStatus } from "../../protocol";
import { folded } from "../duties/duty-rows";
import { type Branch, joinBranches, listBranch, mapBranch, single, type TreeNode } from "../views/branch";
import { jobDocuments, type Place } from "../views/job-rows";
import { slotAdUri } from "../views/machine-rows";
import { messageNode } from "../views/readings";
import { joinLines, joinParts, timeOf } from "../views/wording";
import { describeRoom, type Pools, slotNode } from "./slot-rows";

/** While the VM pool cannot be seen, one that runs is only known to run. */
type SeenGuest = Pick<JoinedGuest, "job" | "slots" | "problem"> & { readonly standing: Standing | FleetJob["state"] };

/** Those that need the admin come first, or they would be lost among thousands. */
const STANDINGS: Record<SeenGuest["standing"], { readonly words?: string; readonly status: RowStatus }> = {
  missing: { words: "never joined", status: "failed" },
  silent: { status: "warning" },
  held: { status: "held" },
  busy: { status: "busy" },
  idle: { status: "ok" },
  running: { status: "ok" },
  booting: { status: "loading" },
  suspended: { status: "idle" },
  waiting: { status: "idle" },
  leaving: { status: "done" },
};

/** With more, their hosts and slots would push the others off the screen. */
const FEW_GUESTS = 4;

const when = (seconds: number) => timeOf(new Date(seconds * 1000));

export function guestsNode(place: Place & Pools, guests: readonly SeenGuest[]): TreeNode {
  const byStanding = partition(guests, ({ standing }) => standing);
  const groups = Object.entries(STANDINGS).flatMap(([standing, { words = standing }]) => {
    const members = byStanding.get(standing);
    return members ? { words, members } : [];
  });
  const byId = new Map(groups.flatMap(({ members }) => members.map((guest) => [guest.job.id, guest] as const)));
  const section: TreeNode = {
    kind: "group",
    status: byStanding.has("missing") || byStanding.has("silent") ? "warning" : "ok",
    label: "Guests",
    description: groups.map(({ words, members }) => `${members.length} ${words}`).join(", "),
    branch: () => mapBranch(byId, (guest) => ({ ...guestNode(place, guest), expanded: guests.length <= FEW_GUESTS })),
  };
  return folded(section, guests.length);
}

export function guestNode(place: Place & Pools, guest: SeenGuest): TreeNode {
  const { job, standing, problem } = guest;
  const { id, name, state, since, host, holdReason, tokenExpires, request } = job;
  const { words = standing, status } = STANDINGS[standing];
  const { ad, output, errorOutput } = jobDocuments(place, job);
  const below = partsOf(place, guest);
  return {
    kind: "guest",
    status,
    label: name,
    description: joinParts(words, describeRoom(job), host, `job ${id}`),
    tooltip: joinLines(
      `VM job ${id} at ${place.schedd}, ${state} since ${when(since)}`,
      request && `Of request ${request}`,
      `Its token lasts until ${when(tokenExpires)}`,
      problem ?? holdReason,
    ),
    waiting: state === "waiting" || state === "held" ? jobTarget(place.schedd, id) : undefined,
    // The output is the guest's console. Neither file outlasts the job.
    documents: state === "running" ? { ad, output, errorOutput } : { ad },
    ...(state !== "leaving" && { commands: ["removeGuest"], target: id }),
    ...(below.size > 0 && { branch: () => below }),
  };
}

function partsOf(place: Place & Pools, { job, slots, problem = job.holdReason }: SeenGuest): Branch {
  return joinBranches(
    causeBranch(problem),
    single(job.slot !== undefined && hostNode(place.pool, job.slot)),
    listBranch(
      slots,
      ({ name }) => name,
      (slot) => slotNode(place, slot, slot.name.split("@", 1).join("")),
    ),
  );
}

function hostNode(pool: string, slot: string): TreeNode {
  const tooltip = `The slot of pool ${pool} that runs the VM job`;
  return {
    kind: "machine",
    status: "ok",
    label: slot,
    description: "host",
    tooltip,
    documents: { ad: slotAdUri(pool, slot) },
  };
}

/** A row does not wrap, so each sentence has its own. */
export function causeBranch(cause: string | undefined): Branch {
  return listBranch(
    cause?.split(/(?<=\.)\s+(?=[A-Z])/) ?? [],
    (sentence) => sentence,
    (sentence) => ({ ...messageNode("ok", sentence), tooltip: cause }),
  );
}

/** Those that have left the queue. */
export function failuresNode(place: Place, failures: readonly Failure[]): TreeNode {
  const toNode = ({ id, name, host, at, cause }: Failure): TreeNode => {
    return {
      kind: "guest",
      status: "failed",
      label: name,
      description: joinParts(when(at), host, `job ${id}`),
      tooltip: cause,
      documents: { ad: jobDocuments(place, { id }).ad },
      branch: () => causeBranch(cause),
      expanded: failures.length <= FEW_GUESTS,
    };
  };
  const branch = () => listBranch(failures, ({ id }) => id, toNode);
  const description = count(failures.length, "guest");
  return folded({ kind: "history", status: "warning", label: "Failed lately", description, branch }, failures.length);
}
