import type { ChangeOptions } from "../pools/change";

export interface NowOptions extends ChangeOptions {
  readonly schedd?: string;
  readonly folder?: string;
  readonly evict?: boolean;
  readonly startPlaceholder?: boolean;
  readonly submitted?: boolean;
  readonly mustStart?: boolean;
}
