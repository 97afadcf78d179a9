import type { Range } from "vscode-languageserver";
import type { Configuration } from "../../config/configuration";
import type { Definition } from "../../config/model";
import type { Proposal } from "../../pools/what-if/knobs";
import { type Daemon, policyOf } from "../../pools/what-if/policies";
import { proposalOf } from "../../pools/what-if/proposal";
import type { OpenFile } from "../open-file";
import { labelOf, rangeOf } from "../places";

export interface PolicySite {
  readonly kind: "policy";
  /** The knob. */
  readonly id: string;
  readonly range: Range;
  /** What the lens must say first, if the line alone does not show which value is meant. */
  readonly label: string | undefined;
  readonly proposal: () => Proposal;
}

const placeOf = ({ use, place }: Definition) => use?.place ?? place;

/** One for each policy that the file sets, at the last line that does. */
export function policySites({ configuration, source }: OpenFile): PolicySite[] {
  const settings = configuration.reading.definitions.flatMap((definition) => {
    const policy = definition.status === "skipped" ? undefined : policyOf(definition.name);
    return policy ? { policy, definition } : [];
  });
  const own = settings.filter(({ definition }) => placeOf(definition).source.path === source.path);
  const proposals: Partial<Record<Daemon, Proposal>> = {};
  return [...new Map(own.map((each) => [each.policy.knob, each])).values()].map(({ policy, definition }) => {
    const { knob, daemon } = policy;
    const inEffect = configuration.latest(`${daemon}.${knob}`) ?? configuration.latest(knob) ?? definition;
    return {
      kind: "policy",
      id: knob,
      range: rangeOf(source, placeOf(definition)),
      label: labelFor(knob, definition, inEffect, configuration),
      proposal: () => (proposals[daemon] ??= proposalOf(configuration, daemon)),
    };
  });
}

function labelFor(knob: string, here: Definition, inEffect: Definition, configuration: Configuration) {
  if (inEffect !== here) return `${knob}, as ${labelOf(placeOf(inEffect), configuration)} leaves it`;
  return here.use && knob;
}
