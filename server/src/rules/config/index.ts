import type { PoolNames } from "../../catalog/pool-names";
import { type SiteNames, Vocabulary } from "../../catalog/vocabulary";
import type { Configuration } from "../../config/configuration";
import { applyRules, type Levels } from "../apply";
import type { Diagnostic } from "../rule";
import { EXPRESSION_RULES } from "./expressions";
import { KNOB_RULES } from "./knobs";
import { LAYOUT_RULES } from "./layout";
import { LOADING_RULES } from "./loading";
import { type ConfigRule, Subject } from "./subject";

export const CONFIG_RULES: readonly ConfigRule[] = [
  ...LOADING_RULES,
  ...KNOB_RULES,
  ...EXPRESSION_RULES,
  ...LAYOUT_RULES,
];

/** As `poolkeeper.jsonc` has them, but for `pool`. */
export interface CheckSettings {
  readonly rules?: Levels;
  readonly site?: SiteNames;
  /** The one that the user has loaded. */
  readonly pool?: PoolNames;
}

/** The findings in all the files of a configuration. */
export function checkConfiguration(
  configuration: Configuration,
  { rules, site, pool }: CheckSettings = {},
): Diagnostic[] {
  return applyRules(CONFIG_RULES, new Subject(configuration, new Vocabulary(configuration.release, site, pool)), rules);
}
