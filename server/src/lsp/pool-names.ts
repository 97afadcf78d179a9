import type { Editing } from "./editing";
import { GetPoolNames } from "./pools/own-requests";

/** Keeps a summary of the loaded pool in the workspace, so that no keystroke waits for the pool service. */
export function servePoolNames({ workspace, pools, onFailure }: Editing): void {
  let latest = 0;

  async function follow(): Promise<void> {
    const turn = ++latest;
    workspace.usePool(undefined);
    if (pools.loadedPool === undefined) return;
    const names = await pools.request(GetPoolNames, {});
    if (turn === latest) workspace.usePool(names ?? undefined);
  }

  pools.onLoadedPoolChange(() => {
    follow().catch((error: unknown) => onFailure("Summing up the pool's attributes", error));
  });
}
