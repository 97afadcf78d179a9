import type { Disposable } from "vscode";
import {
  GetGuestRequests,
  GetGuests,
  GetOfflineHosts,
  PlanGuestRemoval,
  PlanHostReturn,
  PlanRequestCancel,
} from "../../../server/src/lsp/protocol";
import { type MakePlan, performPlan } from "../actions/perform";
import { registerCommand } from "../commands";
import type { Context } from "../context";
import { pick, queryingPools } from "../pick";
import { chosenRows, type RowNode, type Selection } from "../views/tree-item";
import { registerTargeted } from "./targets";
import { registerVmSubmit } from "./vm-submit";

const FLEET = { choose: "In which fleet?", nothingToChoose: "No fleet can be changed from here." };
const GUESTS = { choose: "Choose each guest to remove", nothingToChoose: "There is no guest to remove." };
const REQUESTS = { choose: "Choose each request to cancel", nothingToChoose: "There is no request to cancel." };
const HOSTS = { choose: "Choose each host to return", nothingToChoose: "There is no host to return to VM service." };

export function registerVms(context: Context): Disposable[] {
  return [
    registerVmSubmit(context),
    registerTargeted(context, {
      command: "removeGuest",
      button: "Remove",
      wording: { duty: FLEET, targets: GUESTS },
      list: GetGuests,
      plan: PlanGuestRemoval,
    }),
    registerTargeted(context, {
      command: "cancelRequest",
      button: "Cancel Request",
      wording: { duty: FLEET, targets: REQUESTS },
      list: GetGuestRequests,
      plan: PlanRequestCancel,
    }),
    registerCommand("poolkeeper.returnHost", (row?: RowNode, selection?: Selection) =>
      returnHosts(context, row, selection),
    ),
  ];
}

/** A host is its pool's, with a fleet or without. Each pool has a dialog of its own, and declining one ends the whole. */
async function returnHosts(context: Context, row?: RowNode, selection?: Selection): Promise<void> {
  const { server } = context;
  const offers = (each?: RowNode) => each?.commands?.includes("returnHost");
  const hosts = offers(row)
    ? chosenRows(row, selection)
        .filter(offers)
        .flatMap(({ pool, target }) => (pool === undefined || target === undefined ? [] : { pool, value: target }))
    : await pick(await queryingPools((token) => server.request(GetOfflineHosts, {}, token)), HOSTS, { many: true });

  for (const pool of new Set(hosts.map((host) => host.pool))) {
    const targets = hosts.filter((host) => host.pool === pool).map(({ value }) => value);
    const makePlan: MakePlan = (token) => server.request(PlanHostReturn, { pool, targets }, token);
    if (!(await performPlan(context, { pool, button: "Return to VM Service", makePlan }))) return;
  }
}
