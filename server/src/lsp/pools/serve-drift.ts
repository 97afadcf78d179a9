import { daemonTarget } from "../../pools/actions/targets";
import { readRunning } from "../../pools/drift/running";
import { summariseNames } from "../../pools/names/summary";
import { showBytes } from "../../text/bytes";
import { UserError } from "../../text/errors";
import { GetDriftCandidates } from "../protocol";
import { GetPoolNames, GetRunning } from "./own-requests";
import type { Service } from "./service";
import { fresh } from "./things";

export function serveDrift({ requests, fleet, loaded }: Service): void {
  requests.on(GetDriftCandidates, async ({ pool }) => {
    const monitor = fleet.get(pool);
    const [daemons, machines] = await Promise.all([fresh(monitor.daemons), fresh(monitor.machines)]);
    const startds = [...machines.keys()].map((name) => ({ type: "startd", name }));
    const targets = [...daemons, ...startds].map(({ type, name }) => daemonTarget(type, name));
    return {
      candidates: targets.map((value) => ({ pool, value, label: showBytes(value), description: "" })),
      notes: [],
    };
  });
  requests.on(GetRunning, ({ pool, target }, signal) => {
    const { access } = fleet.get(pool).pool;
    if (!access) throw new UserError(`Pool ${pool} is a snapshot, which has no daemons to ask. Choose a live pool.`);
    return readRunning(access, target, signal);
  });
  requests.on(GetPoolNames, () =>
    loaded.current ? summariseNames(loaded.current.pool.name, loaded.current.ads) : null,
  );
}
