/** The changes that are made to placeholders in the queue. The schedd itself holds each to the tag and the owners. */
import type { Step } from "../../pools/actions/action";
import { changed, unchanged } from "../../pools/actions/jobs/evidence";
import { exactly } from "../../pools/jobs/constraint";
import { parseJobName } from "../../pools/jobs/ids";
import { someOf } from "../../text/wording";
import { actOnJobs, editJobs, reasonOption } from "../../tools/condor-act-on-jobs";
import { batchOf } from "../own-jobs";
import { FORWARD } from "./forward";
import type { Placeholder, RemovalCause } from "./model";
import { readShelf, type Shelf } from "./observe";
import { removalReason } from "./past";
import { UNTIL } from "./placeholder";
import { NOT_TAKEN } from "./taken";

/** The schedd tests `condition` and removes in one go, so one that a caller takes at the last moment stays. */
export function removeStep(shelf: Shelf, ids: readonly string[], cause: RemovalCause, condition = NOT_TAKEN): Step {
  const selection = ["-constraint", `${among(shelf, ids)} && ${condition}`];
  const call = actOnJobs("condor_rm", reasonOption("condor_rm", removalReason(cause)), selection, batchOf(shelf, ids));
  return {
    targets: ids,
    consequences: ["The slot of each goes back to the pool. One that a caller is taking stays."],
    calls: [{ ...call, gist: `remove ${someOf(ids)}, unless a caller has taken it` }],
    readBack: readEach(shelf, (id, { state } = { state: "leaving", until: 0 }) =>
      state === "leaving" ? changed(`Placeholder ${id} is removed.`) : unchanged(`placeholder ${id} is ${state}.`),
    ),
  };
}

export function renewStep(shelf: Shelf, ids: readonly string[], until: number): Step {
  const time = new Date(until * 1000).toISOString();
  return {
    targets: ids,
    consequences: [`Each ends by itself at ${time}, unless it is renewed again.`],
    calls: [editPlaceholders(shelf, ids, { [UNTIL]: String(until) })],
    readBack: readEach(shelf, (id, seen) => {
      if (!seen) return changed(`Placeholder ${id} has left meanwhile.`);
      return seen.until === until
        ? changed(`Placeholder ${id} ends at ${time}.`)
        : unchanged(`the end of placeholder ${id} did not change.`);
    }),
  };
}

/** The condition is tried anew for each attribute, in the order of their names. So one that it tests must sort last. */
export function editPlaceholders(
  shelf: Shelf,
  ids: readonly string[],
  values: Record<string, string>,
  condition = "true",
) {
  const [name = "", value = "", ...more] = Object.entries(values).flat();
  const call = editJobs(`${among(shelf, ids)} && ${condition}`, name, value, batchOf(shelf, ids));
  return { ...call, args: [FORWARD, ...call.args, ...more] };
}

function among({ constraint }: Shelf, ids: readonly string[]): string {
  return `(${exactly(ids.map(parseJobName))}) && ${constraint}`;
}

type Judge = (id: string, seen?: Pick<Placeholder, "state" | "until">) => ReturnType<typeof changed>;

function readEach(shelf: Shelf, judge: Judge): Step["readBack"] {
  return async (ids, signal) => {
    const seen = new Map((await readShelf(shelf, signal)).placeholders.map((each) => [each.id, each]));
    return new Map(ids.map((id) => [id, judge(id, seen.get(id))]));
  };
}
