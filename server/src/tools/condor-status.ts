import type { ClassAd } from "../classad/ad";
import { adsParser } from "./ads-parser";
import { nameArgument, poolArguments, type Selection, selectionArguments, valueArguments } from "./arguments";
import type { ToolCall } from "./call";

const TYPE_ARGUMENTS = { slots: [], schedds: ["-schedd"], any: ["-any"] } as const;

/** Ads as the collector has them. */
export function collectorAds(
  collector: string | undefined,
  type: keyof typeof TYPE_ARGUMENTS,
  selection: Selection,
): ToolCall<ClassAd[]> {
  const args = [...TYPE_ARGUMENTS[type], ...selectionArguments(selection)];
  return condorStatus(collector, args, describeCollector(collector));
}

/**
 * Attributes of every slot of one startd, each evaluated by HTCondor, from that startd: the collector's copy lags.
 * By address, since -direct does not know a slot's name and a host's may fit several startds.
 */
export function directSlotValues(
  collector: string | undefined,
  address: string,
  attributes: readonly string[],
): ToolCall<ClassAd[]> {
  const args = ["-direct", nameArgument(address), ...valueArguments(attributes)];
  return condorStatus(collector, args, `the startd at ${address}`);
}

/** The same slots' whole ads. */
export function directSlots(collector: string | undefined, address: string): ToolCall<ClassAd[]> {
  return condorStatus(collector, ["-direct", nameArgument(address), "-long"], `the startd at ${address}`);
}

function condorStatus(collector: string | undefined, args: readonly string[], peer: string): ToolCall<ClassAd[]> {
  const program = "condor_status";
  return { program, args: [...poolArguments(collector), ...args], effect: "reads", peer, parse: adsParser(program) };
}

function describeCollector(collector: string | undefined): string {
  return collector === undefined ? "the collector" : `the collector ${collector}`;
}
