import type { ClassAd } from "../classad/ad";
import { adsParser } from "./ads-parser";
import { nameArgument, poolArguments } from "./arguments";
import type { ToolCall } from "./call";
import { notAccepted } from "./not-accepted";

const program = "condor_userprio";

/**
 * From 25.10 the tool would ask the negotiator for the records whose NegotiatorName is that of -name. Only the
 * collector's copies have one, so it would print no user, and exit 0.
 */
const WHOLE_REPORT = { _CONDOR_USERPRIO_USE_NEGOTIATOR_MODULAR_QUERY: "false" };

/** A negotiator's records of users and groups, from itself: the collector's copy lags by a negotiation cycle. */
export function accountingAds(collector: string | undefined, negotiator: string): ToolCall<ClassAd[]> {
  return {
    ...userprio(collector, negotiator, ["-negotiator", "-allusers", "-long", "-modular"]),
    variables: WHOLE_REPORT,
    effect: "reads",
    parse: adsParser(program),
  };
}

/** For a name that it does not know, the negotiator makes a new user. */
export function setPriorityFactor(
  collector: string | undefined,
  negotiator: string,
  user: string,
  factor: number,
): ToolCall<void> {
  const call = userprio(collector, negotiator, ["-setfactor", nameArgument(user), String(factor)]);
  return {
    ...call,
    effect: "changes",
    parse: () => undefined,
    parseFailure({ stderr }) {
      if (!/Not an administrator|failed to send SET_PRIORITYFACTOR/.test(stderr)) return undefined;
      throw notAccepted(call.peer);
    },
  };
}

function userprio(collector: string | undefined, negotiator: string, options: readonly string[]) {
  const args = [...poolArguments(collector), "-name", nameArgument(negotiator), ...options];
  return { program, args, peer: `the negotiator ${negotiator}` };
}
