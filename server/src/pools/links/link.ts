import { UserError } from "../../text/errors";
import { someOf } from "../../text/wording";
import type { Pool } from "../pool";
import { readSettings } from "../settings/file";
import type { LinkSettings } from "../settings/links";

/** A way by which jobs or ads pass from one pool to another. */
export interface Link extends Omit<LinkSettings, "from" | "to"> {
  readonly from: Pool;
  readonly to: Pool;
  /** False for one that only the ads show. */
  readonly declared: boolean;
}

/** The links that the file declares. `pools` must be all of its pools. Contacts nothing. */
export function loadLinks(settingsFile: string | undefined, pools: readonly Pool[]): Link[] {
  if (settingsFile === undefined) return [];
  return (readSettings(settingsFile).links ?? []).map((link) => {
    const poolAt = (end: "from" | "to") => {
      const pool = pools.find(({ name }) => name === link[end]);
      if (pool) return pool;
      const choice = pools.length > 0 ? `, or give one of: ${someOf(pools.map(({ name }) => name))}` : "";
      throw new UserError(
        `The link "${link.name}" in ${settingsFile} has "${end}": "${link[end]}", but there is no such pool. Add it to "pools"${choice}.`,
      );
    };
    return { ...link, from: poolAt("from"), to: poolAt("to"), declared: true };
  });
}
