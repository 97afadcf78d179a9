import type { Configuration } from "../../../config/configuration";
import { asReal } from "../../../macro/numbers";
import type { FileFinding } from "../../rule";
import type { ConfigRule } from "../subject";
import { atText, definitionFor, knownBoolean, knownNumber, seeAlso } from "./settings";
import {
  customResources,
  lastType,
  onFailure,
  type Request,
  resourceNamed,
  type SlotType,
  slotTypes,
} from "./slot-types";

interface Demand {
  readonly type: SlotType;
  readonly request: Request;
}

/** Sums of thirds and tenths are not exact. */
const TOLERANCE = 1e-6;
/** Every machine has some of these. Twice all of another resource may still be nothing. */
const ESSENTIAL = ["cpus", "memory", "disk"];

export const slotsExceedMachine: ConfigRule = {
  code: "slots-exceed-machine",
  severity: "error",
  title: "Slot types that ask for more than the machine has",
  explanation:
    "Each slot takes its amounts for itself, so a type counts `NUM_SLOTS_TYPE_<N>` times. Backfill slots are " +
    "counted apart. Absolute amounts are judged against `NUM_CPUS`, `MEMORY`, `MACHINE_RESOURCE_<name>` or an " +
    "example machine. Older startds exit when they run out, which is an error; newer ones leave slots out or " +
    "mark them broken.",
  example: {
    wrong: "SLOT_TYPE_1 = cpus=1, memory=40%\nNUM_SLOTS_TYPE_1 = 3\n",
    right: "SLOT_TYPE_1 = cpus=1, memory=1/3\nNUM_SLOTS_TYPE_1 = 3\n",
    release: "23.0.0",
  },
  evidence: "src/condor_startd.V6/slot_builder.cpp, buildCpuAttrs",
  *check(subject) {
    const { configuration } = subject;
    const custom = subject.shared(customResources);
    const last = lastType(configuration);
    const types = subject.shared(slotTypes).filter(({ id, count = 0 }) => count > 0 && Number(id) <= last);
    // Slots with folders of their own may each have all of a different disk.
    const ownDisks = configuration.reading.definitions.some(({ name }) => /SLOT\d+_EXECUTE$/i.test(name));
    const resources = ["cpus", "memory", ...(ownDisks ? [] : ["disk"]), "swap", ...custom.keys()];

    for (const backfill of [false, true]) {
      const sharing = types.filter((type) => isBackfill(configuration, type) === backfill);
      for (const resource of resources) {
        const demands = sharing.flatMap((type) => {
          const request =
            type.requests.findLast((each) => each.resource && resourceNamed(each.resource.text, custom) === resource) ??
            type.requests.findLast((each) => !each.resource && isShareOfMachine(each));
          return request ? { type, request } : [];
        });
        yield excess(configuration, resource, demands);
      }
    }
  },
};

function isShareOfMachine({ amount }: Request): boolean {
  return amount.kind === "share" && amount.value <= 1;
}

function isBackfill(configuration: Configuration, { id }: SlotType): boolean | undefined {
  const definition = definitionFor(configuration, "STARTD", `SLOT_TYPE_${id}_BACKFILL`);
  return definition ? knownBoolean(configuration, definition) : false;
}

/** At the request with which the resource runs out. */
function excess(configuration: Configuration, resource: string, demands: readonly Demand[]): FileFinding | undefined {
  const total = totalOf(configuration, resource);
  const sum = { share: 0, absolute: 0 };
  let culprit: Demand | undefined;
  for (const demand of demands) {
    const { amount } = demand.request;
    if ("value" in amount) sum[amount.kind] += amount.value * (demand.type.count ?? 0);
    const share = sum.share + (total ? sum.absolute / total : 0);
    if (share > 1 + TOLERANCE || (sum.share >= 1 && sum.absolute > 0)) culprit ??= demand;
  }
  if (!culprit) return undefined;

  const unit = resource === "memory" ? "MiB of memory" : resource;
  const asked = total
    ? `${round(sum.share * total + sum.absolute)} ${unit}, and the machine has ${round(total)}`
    : `${round(sum.share * 100)}% of the machine's ${resource}${sum.absolute > 0 ? ", and more besides" : ""}`;
  const { outcome, atMost } = onFailure(configuration, culprit.type);
  return atText(culprit.request.whole, {
    message: `The slots together ask for ${asked}. ${outcome} Lower the amounts or NUM_SLOTS_TYPE_${culprit.type.id}.`,
    atMost: ESSENTIAL.includes(resource) ? atMost : "warning",
    related: demands.map(({ type, request }) =>
      seeAlso(type.countedBy ?? type.definition, `${type.count ?? 0} × ${request.written}`),
    ),
  });
}

function totalOf(configuration: Configuration, resource: string): number | undefined {
  const stated = (name: string, otherwise?: string) => {
    const definition = definitionFor(configuration, "STARTD", name);
    if (definition) return knownNumber(configuration, definition);
    const text = otherwise === undefined ? undefined : configuration.value(otherwise)?.text;
    return text === undefined ? undefined : asReal(text, configuration.surroundings.host);
  };
  if (resource === "cpus") return stated("NUM_CPUS", "DETECTED_CPUS");
  if (resource !== "memory") return stated(`MACHINE_RESOURCE_${resource}`);
  const memory = stated("MEMORY", "DETECTED_MEMORY");
  return memory && memory - (stated("RESERVED_MEMORY") ?? 0);
}

function round(amount: number): number {
  return Number(amount.toFixed(2));
}
