import { jobTarget } from "../../../pools/actions/targets";
import type { Placeholder, State } from "../../../provision/interactive/model";
import { STATES } from "../../../provision/interactive/wording";
import { describeSize } from "../../../provision/slurm/plan/size";
import { duration } from "../../../text/wording";
import type { RowStatus } from "../../protocol";
import type { TreeNode } from "../views/branch";
import { jobDocuments } from "../views/job-rows";
import { joinLines, joinParts } from "../views/wording";

const STATUSES: Record<State, RowStatus> = {
  ready: "busy",
  waiting: "idle",
  held: "held",
  taken: "loading",
  used: "done",
  leaving: "done",
};

interface Shelf {
  readonly schedd: string;
  readonly now: number;
  /** A later Poolkeeper's, which are never touched. */
  readonly newer: readonly Placeholder[];
}

export function placeholderNode(pool: string, { schedd, now, newer }: Shelf, placeholder: Placeholder): TreeNode {
  const { id, owner, size, state, since, slot, holdReason, rejection } = placeholder;
  const isRemovable = state !== "taken" && state !== "leaving" && !newer.includes(placeholder);
  const lasted = (state === "ready" || state === "waiting") && duration(Math.max(0, now - since));
  return {
    kind: "job",
    status: STATUSES[state],
    label: id,
    description: joinParts(state, holdReason ?? slot?.split("@").at(-1), lasted),
    tooltip: joinLines(
      `Placeholder ${id} of ${owner} at ${schedd}: ${describeSize(size)}`,
      STATES[state],
      slot && `On ${slot}`,
      holdReason && `Held: ${holdReason}`,
      state === "waiting" && rejection && `The negotiator said: ${rejection}`,
    ),
    waiting: state === "waiting" || state === "held" ? jobTarget(schedd, id) : undefined,
    documents: { ad: jobDocuments({ pool, schedd }, placeholder).ad },
    ...(isRemovable && { commands: ["removePlaceholder"], target: id }),
  };
}
