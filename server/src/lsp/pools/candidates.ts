import { ACTIONS } from "../../pools/actions/actions";
import {
  daemonActions,
  daemonTarget,
  jobActions,
  jobTarget,
  machineActions,
  machineTarget,
  userTarget,
} from "../../pools/actions/offers";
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

  switch (action) {
    case "drain":
    case "cancelDrain":
    case "escalateDrain":
      return { things: await machines(monitor, action) };
    case "on":
    case "off":
    case "restart":
    case "reconfig":
      return { things: [...(await daemons(monitor, action)), ...(await machines(monitor, action))] };
    case "priorityFactor":
      return {
        things: (await fresh(monitor.users)).map((user, _, all) => named(userTarget(user, all), describeUser(user))),
      };
    case "submit":
      return { things: (await fresh(monitor.queues.schedds)).map(({ name }) => named(name, "")) };
    default:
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
    .filter(({ type }) => daemonActions(type).includes(action))
    .map(({ type, name, version }) =>
      named(daemonTarget(type, name), joinParts(type === "master" && "all its daemons", version)),
    );
}

function named(name: string, description: string): Thing {
  return { value: name, label: name, description };
}
