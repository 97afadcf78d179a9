import { PLACEHOLDER_KIND } from "../../pools/model/tag-names";
import type { Pool } from "../../pools/pool";
import type { StockSettings } from "../../pools/settings/interactive";
import type { Settings } from "../../pools/settings/schema";
import type { Tag } from "../duty";
import { poolOf } from "../pool-of";

/** One entry of `interactive` in the settings: the placeholders to keep, and where. */
export interface Stock {
  readonly settings: StockSettings;
  readonly controller?: Settings["controller"];
  readonly tag: Tag;
  readonly pool: Pool;
  /** As the settings name it. */
  readonly schedd: string | undefined;
}

/** Contacts nothing. */
export function openStocks(
  { interactive = [], controller }: Pick<Settings, "interactive" | "controller">,
  pools: readonly Pool[],
): Stock[] {
  return interactive.map((settings) => {
    const { name, account, schedd } = settings;
    const tag = { kind: PLACEHOLDER_KIND, name, account };
    return { settings, controller, tag, pool: poolOf(tag, settings.pool, pools), schedd };
  });
}
