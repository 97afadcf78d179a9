import { userActions } from "../../../pools/actions/offers";
import { hasSeveralNegotiators, userTarget } from "../../../pools/actions/targets";
import { partition } from "../../../pools/model/group";
import type { PoolMonitor } from "../../../pools/monitor/pool-monitor";
import type { User } from "../../../pools/users";
import { count } from "../../../text/wording";
import { documentUri } from "../documents";
import { type Branch, listBranch, mapBranch, type TreeNode } from "./branch";
import { readingBranch } from "./readings";
import { joinLines, joinParts } from "./wording";

export function usersNode({ pool, users }: PoolMonitor): TreeNode {
  return {
    kind: "user",
    status: "ok",
    label: "Users",
    tooltip: "Their priorities, as the negotiator has them",
    branch: () =>
      readingBranch(users.want(), (all) => usersBranch(pool.name, all), "The negotiator knows no user yet."),
  };
}

/** Each negotiator keeps its own priorities, so where there are several, a user has a row under each. */
function usersBranch(pool: string, all: readonly User[]): Branch {
  const rowsOf = (users: readonly User[]) =>
    listBranch(
      users,
      ({ name }) => name,
      (user) => userNode(pool, user, userTarget(user, all)),
    );
  if (!hasSeveralNegotiators(all)) return rowsOf(all);
  return mapBranch(
    partition(all, ({ negotiator }) => negotiator),
    (users, negotiator) => {
      const serves = users[0].serves && `serves ${users[0].serves}`;
      const tooltip = joinLines(`Negotiator ${negotiator}`, serves && `It ${serves}`);
      const branch = () => rowsOf(users);
      return { kind: "daemon", status: "ok", label: negotiator, description: serves, tooltip, branch, expanded: true };
    },
  );
}

export function describeUser({ priority, factor, coresInUse }: User): string {
  return joinParts(`${count(coresInUse, "core")} in use`, `priority ${Math.round(priority)}`, `factor ${factor}`);
}

function userNode(pool: string, user: User, target: string): TreeNode {
  const { name, negotiator } = user;
  return {
    kind: "user",
    status: "ok",
    label: name,
    description: describeUser(user),
    tooltip: joinLines(name, `Negotiator: ${negotiator}`, "The lower the priority, the larger the share of the pool."),
    actions: userActions(),
    targets: () => [target],
    documents: { ad: documentUri(pool, `${name}.ad`, { ad: { of: "user", negotiator, name } }) },
  };
}
