import type { Exit, ToolCall } from "./call";
import { makerOf } from "./maker";
import { SLURM_SYMPTOMS } from "./slurm/symptoms";
import { type FailureKind, firstWords, ToolError } from "./tool-error";

export interface Symptom {
  readonly kind: FailureKind;
  readonly pattern: RegExp;
  readonly explain: (call: ToolCall<unknown>) => string;
}

/** The tools exit 1 whatever went wrong, so only their words tell. The first match wins. */
const SYMPTOMS: readonly Symptom[] = [
  {
    kind: "unconfigured",
    pattern: /contain a condor_config source|specified in CONDOR_CONFIG/,
    explain: ({ program }) =>
      `${program} found no HTCondor configuration. Set CONDOR_CONFIG to a file. To do without one, set it to ONLY_ENV and give the pool a "collector".`,
  },
  {
    kind: "unconfigured",
    pattern: /can't find collector/i,
    explain: () => `HTCondor's configuration names no collector. Set CONDOR_HOST, or give the pool a "collector".`,
  },
  {
    kind: "unauthenticated",
    pattern: /AUTHENTICATE:100[34]/,
    explain: ({ peer }) =>
      `Could not authenticate to ${peer}. Check that condor_token_list shows a token for the pool.`,
  },
  {
    kind: "denied",
    pattern: /"DENIED"|permission denied/i,
    explain: ({ peer }) => `Access to ${peer} was denied. Run condor_ping to see who the pool takes you for.`,
  },
  {
    // condor_drain words a denial and a refused connection alike.
    kind: "denied",
    pattern: /Failed to start \w+ command/,
    explain: ({ peer }) =>
      `The command was not accepted by ${peer}. Check that you have ADMINISTRATOR rights there, and that it is up.`,
  },
  {
    kind: "denied",
    pattern: /Not an administrator/,
    explain: ({ peer }) => `You have no ADMINISTRATOR rights at ${peer}. Ask to be added to its ALLOW_ADMINISTRATOR.`,
  },
  {
    // condor_fetchlog does the same.
    kind: "denied",
    pattern: /couldn't connect to daemon/,
    explain: ({ peer }) =>
      `The request was not accepted by ${peer}. Check that you have ADMINISTRATOR rights there, and that it is up.`,
  },
  {
    kind: "denied",
    pattern: /Failed to set attribute/,
    explain: ({ peer }) =>
      `The edit was refused by ${peer}. Check that the job is still queued, that it is yours or you are a queue super-user, and that the attribute is not protected.`,
  },
  {
    kind: "failed",
    pattern: /-forward is not a valid option/,
    explain: ({ program }) =>
      `This ${program} is too old to reach a running job. Install the tools of HTCondor 9.7 or later.`,
  },
  {
    kind: "cut-off",
    pattern: /Failed to get response to/,
    explain: ({ peer }) => `The request was sent, but ${peer} did not reply. Check its log.`,
  },
  {
    kind: "unknown-name",
    pattern: /unknown host|Unable to resolve COLLECTOR_HOST/i,
    explain: ({ peer }) => `A host name did not resolve on the way to ${peer}. Check its spelling, and DNS.`,
  },
  {
    // Before the next two: having failed to connect, the tools go on to say that they cannot find the daemon.
    kind: "unreachable",
    pattern: /CEDAR:6001.*(can't connect to collector|Couldn't contact the condor_collector)/s,
    explain: () =>
      "Cannot reach the collector. Check that it is running, its port, and that no firewall is in the way.",
  },
  {
    // These tools say the same whether the collector answered or not.
    kind: "unknown-name",
    pattern:
      /No such schedd named|Can't find address (of schedd|for this)|Can't locate negotiator|Unable to locate remote schedd|couldn't locate/,
    explain: ({ peer }) =>
      `Cannot find ${peer}. Check its name, that it and the collector are running, and that you have a token for the pool.`,
  },
  {
    kind: "unknown-name",
    pattern: /Can't find address for|Collector has no record of/,
    explain: ({ peer }) => `The collector does not list ${peer}. Check that it is running and reports to this pool.`,
  },
  {
    // condor_q says this of a missing token too.
    kind: "unreachable",
    pattern: /Couldn't contact the condor_collector|: \(null\)$/m,
    explain: () => "Cannot reach the collector. Check that it is running, and that you have a token for the pool.",
  },
  {
    kind: "unreachable",
    pattern: /failed to send GET_PRIORITY|failed to get classad from negotiator/,
    explain: ({ peer }) =>
      `No answer came from ${peer}. Check that it is running, and that you have READ rights there.`,
  },
  {
    kind: "unreachable",
    pattern: /communication error|CEDAR:600\d|Failed to connect|Failed to fetch ads|failed to make connection/,
    explain: ({ peer }) => `Cannot reach ${peer}. Check that it is running, and that no firewall is in the way.`,
  },
];

/** Turns a failed run into a message with a cause and a cure. */
export function classify(call: ToolCall<unknown>, { status, stderr }: Exit): ToolError {
  // A terminal's Ctrl-C reaches the tool too, and may end it before we hear of it.
  if (typeof status === "string") return new ToolError("cut-off", `${call.program} was ended by ${status}.`);
  const symptoms = makerOf(call.program) === "Slurm" ? SLURM_SYMPTOMS : SYMPTOMS;
  const symptom = symptoms.find(({ pattern }) => pattern.test(stderr));
  const words = firstWords(stderr);
  if (!symptom) {
    return new ToolError("failed", `${call.program} exited with status ${status}${words ? `: ${words}` : "."}`);
  }
  return new ToolError(symptom.kind, `${symptom.explain(call)}\n${call.program} said: ${words}`);
}
