import { decodeUtf8 } from "../text/bytes";
import { nameArgument, poolArguments } from "./arguments";
import type { ToolCall } from "./call";

export type Right = "READ" | "WRITE" | "ADMINISTRATOR";

export interface PingAnswer {
  readonly verdict: "allowed" | "denied" | "unauthenticated";
  /** Whom the daemon takes us for. */
  readonly identity?: string;
}

/** Whether a daemon grants a right. With -verbose, since the table shows a denial and a missing token alike. */
export function ping(
  collector: string | undefined,
  { type, name }: { readonly type: string; readonly name: string },
  right: Right,
): ToolCall<PingAnswer> {
  return ask([...poolArguments(collector), "-type", type, "-name", nameArgument(name)], `the ${type} ${name}`, right);
}

/** The same of the daemon at an address, for which no collector is needed. */
export function pingAt(address: string, right: Right): ToolCall<PingAnswer> {
  return ask(["-address", nameArgument(address)], `the daemon at ${address}`, right);
}

function ask(whom: readonly string[], peer: string, right: Right): ToolCall<PingAnswer> {
  return {
    program: "condor_ping",
    args: [...whom, "-verbose", right],
    effect: "reads",
    peer,
    parse: (output) => readAnswer(output) ?? { verdict: "denied" },
    parseFailure: ({ stdout }) => readAnswer(stdout),
  };
}

function readAnswer(output: Uint8Array): PingAnswer | undefined {
  const text = decodeUtf8(output);
  const identity = /(?:^Remote Mapping: +|"DENIED" from server for user )(\S+)/m.exec(text)?.[1];
  if (/^Authorized: +TRUE/m.test(text)) return { verdict: "allowed", identity };
  // Where authentication is optional, failing it leads to a denial under this name.
  if (/AUTHENTICATE:100[34]/.test(text) || identity?.startsWith("unauthenticated@"))
    return { verdict: "unauthenticated" };
  return /"DENIED"|^Authorized: +FALSE/m.test(text) ? { verdict: "denied", identity } : undefined;
}
