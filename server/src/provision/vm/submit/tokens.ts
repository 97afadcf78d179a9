/** Guests' tokens, from the VM pool's manager. No message here quotes what the script printed. */
import * as z from "zod";
import { redact } from "../../../pools/snapshot/secrets";
import { MINT_SCRIPT } from "../../../recipes/vm/names";
import { decodeUtf8 } from "../../../text/bytes";
import { count } from "../../../text/wording";
import type { ToolCall } from "../../../tools/call";
import { firstWords, ToolError } from "../../../tools/tool-error";

const NEEDED = "condor:/ADVERTISE_STARTD";
const ALLOWED = [NEEDED, "condor:/ADVERTISE_MASTER"];
const CURE = 'Install it as "poolkeeper recipe vm-pool" writes it.';
/** By what sudo or the script says, perhaps after a login banner. The script knows nothing of the settings. */
const CURES: readonly (readonly [RegExp, string])[] = [
  [
    /^sudo:/m,
    `Check that the script and its sudoers file from "poolkeeper recipe vm-pool" are there, and the fleet's "manager".`,
  ],
  [/^Give a count from/m, "Or lower the fleet's caps.waiting to that count."],
  [/^Give a lifetime from/m, "Or lower the fleet's tokenHours to that lifetime."],
];
/** So many tokens earn the script one more deadline. */
const TOKENS_A_DEADLINE = 100;

const claimsSchema = z.object({ exp: z.number().optional(), scope: z.string().optional() });

export interface Token {
  readonly text: string;
  /** As the token itself says: the manager may allow less than was asked. */
  readonly expires: number;
}

/** The tokens go to `receive`, and so into no outcome. */
export function mintTokens(
  manager: string,
  amount: number,
  seconds: number,
  receive: (tokens: Token[]) => void,
): ToolCall<void> {
  return {
    program: "sudo",
    args: ["-n", MINT_SCRIPT, String(amount), String(seconds)],
    effect: "changes",
    peer: manager,
    gist: `mint ${count(amount, "token")} on ${manager}`,
    patience: 1 + Math.floor(amount / TOKENS_A_DEADLINE),
    parse: (output) => receive(readTokens(decodeUtf8(output), amount, Date.now() / 1000)),
    parseFailure({ status, stderr }): never {
      const said = firstWords(redact(stderr)) || `status ${status}`;
      const cure = CURES.filter(([sign]) => sign.test(stderr)).map(([, words]) => words);
      const cause = `No token was minted on ${manager}: ${said.replace(/\.?$/, ".")}`;
      throw new ToolError("failed", [cause, ...cure].join(" "));
    },
  };
}

/** A token goes to a desktop whose administrator can read it. So one that could do more than advertise goes nowhere. */
export function readTokens(output: string, amount: number, now: number): Token[] {
  const lines = output.split("\n").flatMap((line) => line.trim() || []);
  const tokens = lines.map((line) => readToken(line, now));
  const distinct = new Set(lines).size;
  if (lines.length === amount && distinct === amount) return tokens;
  throw unfit(`${count(lines.length, "token")}, ${distinct} of them different, where ${amount} were asked for`);
}

function readToken(text: string, now: number): Token {
  const { exp, scope = "" } = claimsOf(text);
  const scopes = scope.split(" ").filter(Boolean);
  // With no scope, a token may do all that its identity may.
  if (!scopes.includes(NEEDED) || scopes.some((each) => !ALLOWED.includes(each))) {
    throw unfit("a token whose scopes are not just ADVERTISE_STARTD and ADVERTISE_MASTER");
  }
  if (exp === undefined) throw unfit("a token that never expires");
  if (exp <= now) throw unfit("a token that has already expired", "Check the clocks, there and here.");
  return { text, expires: Math.floor(exp) };
}

function claimsOf(text: string) {
  const payload = /^[\w-]+\.([\w-]+)\.[\w-]+$/.exec(text)?.[1] ?? "";
  try {
    return claimsSchema.parse(JSON.parse(Buffer.from(payload, "base64url").toString()));
  } catch {
    throw unfit("a line that is no token");
  }
}

function unfit(what: string, cure = CURE): ToolError {
  return new ToolError("failed", `${MINT_SCRIPT} printed ${what}, so none was used. ${cure}`);
}
