/** What calls for guests: waiting jobs, and requests. */
import type { Account } from "../../../provision/vm/requests/ledger";
import type { FleetPlan, WaitingJobs } from "../../../provision/vm/sight";
import { count } from "../../../text/wording";
import { folded } from "../duties/duty-rows";
import { listBranch, type TreeNode } from "../views/branch";
import type { Place } from "../views/job-rows";
import { joinLines, joinParts } from "../views/wording";
import { causeBranch } from "./guest-rows";
import { describeRoom, type Pools, usersJobDocuments } from "./slot-rows";

const PASSED_OVER = "Guests that could have run them came and went unused.";

export function demandNode(place: Place & Pools, waiting: readonly WaitingJobs[], plan: FleetPlan): TreeNode {
  const jobs = waiting.reduce((sum, group) => sum + group.count, 0);
  const section: TreeNode = {
    kind: "batch",
    status: "ok",
    label: "Waiting jobs",
    description: joinParts(
      count(jobs, "job"),
      plan.wanted > 0 && `${count(plan.wanted, "more guest")} wanted`,
      plan.wanted > 0 && plan.limit && `held back by ${plan.limit}`,
    ),
    branch: () =>
      listBranch(
        waiting,
        ({ schedd, example }) => `${schedd}#${example}`,
        (group) => waitingNode(place, group),
      ),
  };
  return folded(section, waiting.length);
}

function waitingNode(place: Place & Pools, group: WaitingJobs): TreeNode {
  const { schedd, submitter, example, obstacle, passedOver } = group;
  const cause = obstacle ?? (passedOver ? PASSED_OVER : undefined);
  const verdict = obstacle === undefined ? passedOver && "passed over" : "no guest could run them";
  return {
    kind: "owner",
    status: cause === undefined ? "ok" : "warning",
    label: submitter,
    description: joinParts(verdict, `${count(group.count, "job")} like ${example}`, describeRoom(group)),
    tooltip: joinLines(`At ${schedd}`, cause),
    documents: { ad: usersJobDocuments(place, schedd, example).ad },
    ...(cause !== undefined && { branch: () => causeBranch(cause) }),
  };
}

export function requestsNode(requests: readonly Account[]): TreeNode {
  const owed = requests.reduce((sum, request) => sum + request.owed, 0);
  const branch = () => listBranch(requests, ({ id }) => id, requestNode);
  const description = `${count(owed, "guest")} still to submit`;
  return folded({ kind: "group", status: "ok", label: "Requests", description, branch }, requests.length);
}

export function requestNode({ id, vm, count: asked, owed, queued, ended }: Account): TreeNode {
  return {
    kind: "batch",
    status: "ok",
    label: id,
    description: joinParts(`${ended} of ${asked} ended, ${queued} in the queue, ${owed} to submit`, describeRoom(vm)),
    tooltip: joinLines(
      `${count(asked, "guest")} from ${vm.image}`,
      owed > 0 && "A running controller submits the rest",
    ),
    commands: ["cancelRequest"],
    target: id,
  };
}
