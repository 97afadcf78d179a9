/** How many guests may be submitted now. */
import type { FleetSettings } from "../../../pools/settings/vm";
import { UserError } from "../../../text/errors";
import { count } from "../../../text/wording";
import type { ToolCall } from "../../../tools/call";
import type { Queue } from "../../own-jobs";
import type { Fleet } from "../fleet";
import type { Batch } from "../model";
import { type Ledger, ledgerQuery } from "../requests/ledger";

type Wish = Pick<Batch, "count" | "request">;

/** As many of them as the caps allow, and as their request is still owed. */
export function roomFor(caps: FleetSettings["caps"], { used, accounts }: Ledger, wish: Wish): number {
  const owed = wish.request ? (accounts.find(({ id }) => id === wish.request?.id)?.owed ?? 0) : Infinity;
  return Math.max(0, Math.min(wish.count, owed, caps.guests - used.guests, caps.waiting - used.waiting));
}

/** Minting takes time, in which another command may submit or cancel. This runs just before the submission. */
export function lastLook({ settings }: Fleet, queue: Queue, wish: Wish): ToolCall<void> {
  const query = ledgerQuery(queue);
  return {
    ...query,
    gist: "look at the caps and the requests once more",
    parseFailure: undefined,
    parse(output) {
      if (roomFor(settings.caps, query.parse(output), wish) === wish.count) return;
      const limit = wish.request ? "a cap, or what the request is owed" : "a cap";
      throw new UserError(
        `The queue has changed, and ${count(wish.count, "guest")} would now pass ${limit}. Plan again.`,
      );
    },
  };
}
