import { machineActions } from "../../pools/actions/offers";
import type { Fleet } from "../../pools/monitor/fleet";
import type { PoolMonitor } from "../../pools/monitor/pool-monitor";
import { whyReadOnly } from "../../pools/pool";
import type { ActionId, Candidates } from "../protocol";
import { describeMachine } from "./slots-view";

export async function candidatesFor({ monitors, settingsProblem }: Fleet, action: ActionId): Promise<Candidates> {
  if (monitors.size === 0) return none(settingsProblem ?? "There is no pool. Add one to poolkeeper.jsonc.");
  const offers = await Promise.all([...monitors.values()].map((monitor) => candidatesIn(monitor, action)));
  return { candidates: offers.flatMap((offer) => offer.candidates), notes: offers.flatMap((offer) => offer.notes) };
}

async function candidatesIn({ pool, machines }: PoolMonitor, action: ActionId): Promise<Candidates> {
  const refusal = whyReadOnly(pool);
  if (refusal !== undefined) return none(refusal);
  await machines.refresh();
  const { last, failure } = machines.reading;
  if (failure !== undefined) return none(`Pool ${pool.name}: ${failure}`);
  const candidates = [...(last?.data.values() ?? [])]
    .filter((machine) => machineActions(machine).includes(action))
    .map((machine) => ({ target: { pool: pool.name, name: machine.name }, description: describeMachine(machine) }));
  return { candidates, notes: [] };
}

function none(note: string): Candidates {
  return { candidates: [], notes: [note] };
}
