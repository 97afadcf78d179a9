import { whyReadOnly } from "../../pools/pool";
import { GetPools, LoadedPoolChanged, LoadPool } from "../protocol";
import type { Service } from "./service";

export function serveLoading({ client, requests, fleet, loaded, reloadSettings }: Service): void {
  requests.on(GetPools, () => {
    reloadSettings();
    return [...fleet.monitors.values()].map(({ pool }) => {
      return { name: pool.name, snapshot: !pool.access, readOnly: whyReadOnly(pool) !== undefined };
    });
  });
  requests.on(LoadPool, async ({ pool }, signal) => {
    const { noQueues, failures } = (await loaded.load(pool, signal)).ads;
    return [...(noQueues === undefined ? [] : [noQueues]), ...failures.map(({ message }) => message)];
  });
  loaded.onChange(() => {
    // Sending fails only once the server has gone.
    client.sendNotification(LoadedPoolChanged, { pool: loaded.current?.pool.name ?? null }).catch(() => undefined);
  });
}
