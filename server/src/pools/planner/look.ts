import { directSlotValues } from "../../tools/condor-status";
import { ToolError } from "../../tools/tool-error";
import { adsOnHosts } from "../actions/daemons/hosts";
import { type Startd, STARTD_ATTRIBUTES, toStartds } from "../actions/daemons/startd";
import { limitTo } from "../limit";
import type { Access } from "../pool";
import { STANDING_ATTRIBUTES } from "./standing";

const ATTRIBUTES = [...STARTD_ATTRIBUTES, ...STANDING_ATTRIBUTES];
const STARTDS_AT_ONCE = 8;

/** The two ways to see a machine. */
export interface Eyes {
  /** The collector's copies, which lag. Rejects if it does not answer. */
  listed(names: readonly string[]): Promise<readonly Startd[]>;
  /** The startd's own word. Undefined if it gives none. */
  ask(startd: Startd): Promise<Startd | undefined>;
}

export function eyesOn(access: Access, signal?: AbortSignal): Eyes {
  const limit = limitTo(STARTDS_AT_ONCE);
  return {
    listed: async (names) =>
      toStartds(await adsOnHosts(access, names, { type: "slots", attributes: ATTRIBUTES }, signal)),
    async ask({ name, anchor }) {
      const address = anchor.string("MyAddress");
      if (address === undefined) return undefined;
      const query = directSlotValues(access.collector, address, ATTRIBUTES);
      const ads = await limit(() => access.runner.run(query, signal)).catch((error: unknown) => {
        if (error instanceof ToolError && error.kind !== "cancelled") return [];
        throw error;
      });
      return toStartds(ads, true).find((startd) => startd.name === name);
    },
  };
}
