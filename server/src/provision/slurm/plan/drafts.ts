/** The pilots that this round will launch. A pilot for small jobs grows as more of them are packed into it. */
import { partition } from "../../../pools/model/group";
import { count, someOf } from "../../../text/wording";
import type { Launch, PilotRequest, Size, World } from "../model";
import { capPassed, type Caps, evenCores, usageOf } from "./caps";
import type { Features } from "./features";
import { needsWholeNode, type Shape } from "./shapes";
import { describeSize, plus } from "./size";
import type { Slot, Slots } from "./slots";
import type { Want } from "./waiting";

/** A pilot stays until its last job ends, so small jobs make one this big only where the caps call for more. */
const PACKED_CORES = 8;

/** New pilots for one job, or for one task of an array. */
export interface Order {
  readonly sizes: Shape;
  readonly features: Features;
  /** How many nodes the job is to have, with those that it has already. */
  readonly nodes: number;
  /** Where each could start now. Absent if they will have to wait. */
  readonly homes?: readonly Slot[];
}

interface Draft {
  request: PilotRequest;
  readonly home?: Slot;
  readonly jobs: Set<string>;
  readonly shared: boolean;
}

export class Drafts {
  private readonly drafts: Draft[] = [];
  private used: Caps;

  constructor(
    private readonly world: World,
    private readonly slots: Slots,
  ) {
    // Those that are to be withdrawn count too, because a withdrawal can fail.
    this.used = usageOf(world.pilots);
  }

  capPassed(more: Caps): string | undefined {
    return capPassed(this.world.settings.caps, this.used, more);
  }

  add(want: Want, { sizes, features, nodes, homes }: Order): void {
    const gang = nodes > 1 ? { job: want.gang, size: nodes } : undefined;
    const racks = new Set(homes?.map(({ rack }) => rack));
    const [rack] = gang && racks.size === 1 ? racks : [];
    for (const [index, size] of sizes.entries()) {
      const home = homes?.[index];
      if (home) this.slots.take(home, size);
      const request = { ...size, features, job: want.mark, ...(gang && { gang }), ...(rack !== undefined && { rack }) };
      const shared = !gang && !needsWholeNode(want.job.demand);
      this.drafts.push({ request, home, jobs: new Set([want.job.id]), shared });
      this.used = { pilots: this.used.pilots + 1, cores: this.used.cores + size.cores };
    }
  }

  /**
   * Makes one of the new pilots bigger by a job of one node. At first that is only done where the pilot could still
   * start at once. Once `pressed` by the cap on pilots, one that has to wait anyway may grow too.
   */
  pack(want: Want, size: Size, pressed: boolean): boolean {
    if (needsWholeNode(want.job.demand) || this.capPassed({ pilots: 0, cores: size.cores })) return false;
    const even = evenCores(this.world.settings.caps);
    const draft = this.drafts.find(({ request, home, shared }) => {
      if (!shared || (!home && !pressed) || request.gpus > 0 !== size.gpus > 0) return false;
      if (!want.choices.some((choice) => choice.join() === request.features.join())) return false;
      const grown = plus(request, size);
      if (!home) return grown.cores <= even && this.slots.couldHold([grown], request.features);
      return (pressed || grown.cores <= Math.max(even, PACKED_CORES)) && this.slots.enlarge(home, request, grown);
    });
    if (!draft) return false;
    draft.request = { ...draft.request, ...plus(draft.request, size) };
    draft.jobs.add(want.job.id);
    this.used = { ...this.used, cores: this.used.cores + size.cores };
    return true;
  }

  /** One for each gang, and one for each run of pilots that start with the same job. */
  launches(): Launch[] {
    return [...partition(this.drafts, ({ request }) => request.job ?? "").values()].map(toLaunch);
  }
}

function toLaunch(drafts: readonly Draft[]): Launch {
  const pilots = drafts.map(({ request }) => request);
  const jobs = [...new Set(drafts.flatMap((draft) => [...draft.jobs]))];
  const sizes = [...new Set(pilots.map(describeSize))].join("; ");
  const gang = pilots[0]?.gang;
  const rack = pilots[0]?.rack;
  const sentences = [
    `${count(pilots.length, "pilot")} (${sizes}) for ${jobs.length > 1 ? "jobs" : "job"} ${someOf(jobs)}.`,
    gang && `It needs ${gang.size} nodes at once.`,
    rack !== undefined && `Rack ${rack} has the room.`,
    drafts.some(({ home }) => !home) && "The pool does not have the room yet.",
  ];
  return { pilots, jobs, reason: sentences.filter((each) => typeof each === "string").join(" ") };
}
