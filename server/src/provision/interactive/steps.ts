/** The changes that are made to placeholders in the queue. The schedd itself holds each to the tag and the owners. */
import type { Step } from "../../pools/actions/action";
import { changed, unchanged } from "../../pools/actions/jobs/evidence";
import { exactly } from "../../pools/jobs/constraint";
import { parseJobName } from "../../pools/jobs/ids";
import { actOnJobs, editJobs, reasonOption } from "../../tools/condor-act-on-jobs";
import { batchOf } from "../own-jobs";
import type { Placeholder, RemovalCause } from "./model";
import { readShelf, type Shelf } from "./observe";
import { removalReason } from "./past";
import { UNTIL } from "./placeholder";
import { NOT_TAKEN } from "./taken";

export function removeStep(shelf: Shelf, ids: readonly string[], cause: RemovalCause): Step {
  // The schedd tests and removes in one go, so one that a caller takes at the last moment stays.
  const selection = ["-constraint", `${among(shelf, ids)} && ${NOT_TAKEN}`];
  return {
    targets: ids,
    consequences: ["The slot of each goes back to the pool. One that a caller is taking stays."],
    calls: [actOnJobs("condor_rm", reasonOption("condor_rm", removalReason(cause)), selection, batchOf(shelf, ids))],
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
    calls: [editJobs(among(shelf, ids), UNTIL, String(until), batchOf(shelf, ids))],
    readBack: readEach(shelf, (id, seen) => {
      if (!seen) return changed(`Placeholder ${id} has left meanwhile.`);
      return seen.until === until
        ? changed(`Placeholder ${id} ends at ${time}.`)
        : unchanged(`the end of placeholder ${id} did not change.`);
    }),
  };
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
