import { loadPools, type Pool } from "../../pools/pool";
import type { Service } from "./service";

/** The pools of the settings in effect, as the editor reaches them. */
export function openPools({ settingsFile, env }: Pick<Service, "client" | "env" | "settingsFile">): Pool[] {
  return loadPools(settingsFile(), env);
}
