import { ACTIONS } from "../../pools/actions/actions";
import { daemonActions, jobActions, machineActions, machineTarget } from "../../pools/actions/offers";
import { daemonTarget, jobTarget, userTarget } from "../../pools/actions/targets";
import type { PoolMonitor } from "../../pools/monitor/pool-monitor";
import { whyReadOnly } from "../../pools/pool";
import { UserError } from "../../text/errors";
import type { ActionId } from "../protocol";
import { findJobs, type Found, fresh, type Thing } from "./things";
import { describeMachine } from "./views/machine-rows";
import { describeUser } from "./views/user-rows";
import { joinParts } from "./views/wording";

/** What the action could be done to in one pool. */
export async function findTargets(monitor: PoolMonitor, action: ActionId, signal: AbortSignal): Promise<Found> {
  const refusal = whyReadOnly(monitor.pool);
  if (refusal !== undefined) return { things: [], notes: [refusal] };
  const [lack] = (await monitor.pool.access?.runner.missing(ACTIONS[action].tools, signal))?.values() ?? [];
  if (lack !== undefined) throw new UserError(lack);

  switch (ACTIONS[action].offer?.subject.kind) {
    case "machine":
      return { things: await machines(monitor, action) };
    case "daemon":
      return { things: [...(await daemons(monitor, action)), ...(await machines(monitor, action))] };
    case "user":
      return {
        things: (await fresh(monitor.users)).map((user, _, all) => named(userTarget(user, all), describeUser(user))),
      };
    // Submitting starts from a file, and its question is where to.
    case undefined:
      return { things: (await fresh(monitor.queues.schedds)).map(({ name }) => named(name, "")) };
    case "job":
      return findJobs(
        monitor,
        (schedd, { id, state }) => (jobActions(state).includes(action) ? jobTarget(schedd, id) : undefined),
        signal,
      );
  }
}

async function machines(monitor: PoolMonitor, action: ActionId): Promise<Thing[]> {
  return [...(await fresh(monitor.machines)).values()]
    .filter((machine) => machineActions(machine).includes(action))
    .map((machine) => named(machineTarget(action, machine.name), describeMachine(machine)));
}

async function daemons(monitor: PoolMonitor, action: ActionId): Promise<Thing[]> {
  return (await fresh(monitor.daemons))
    .filter(({ type, visitingFrom }) => visitingFrom === undefined && daemonActions(type).includes(action))
    .map(({ type, name, version }) =>
      named(daemonTarget(type, name), joinParts(type === "master" && "all its daemons", version)),
    );
}

function named(name: string, description: string): Thing {
  return { value: name, label: name, description };
}
