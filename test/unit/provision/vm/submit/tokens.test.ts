import { expect, test } from "vitest";
import { mintTokens, readTokens } from "../../../../../server/src/provision/vm/submit/tokens";

const NOW = 1_800_000_000;
const SCOPE = "condor:/ADVERTISE_STARTD condor:/ADVERTISE_MASTER";
const part = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
const token = (more = {}) => `${part({ alg: "HS256" })}.${part({ exp: NOW + 60, scope: SCOPE, ...more })}.c2lnbmF0dXJl`;

function messageOf(attempt) {
  try {
    attempt();
  } catch (error) {
    return error.message;
  }
}

test("each token has the expiry that it states", () => {
  const texts = [token(), token({ exp: NOW + 7, scope: "condor:/ADVERTISE_STARTD" })];
  expect(readTokens(`${texts.join("\r\n")}\n`, 2, NOW)).toEqual([
    { text: texts[0], expires: NOW + 60 },
    { text: texts[1], expires: NOW + 7 },
  ]);
});

test.each([
  ["scopes are not just", token({ scope: undefined })],
  ["scopes are not just", token({ scope: `${SCOPE} condor:/WRITE` })],
  ["scopes are not just", token({ scope: "condor:/ADVERTISE_STARTD condor:/ADVERTISE_SCHEDD" })],
  ["scopes are not just", token({ scope: "condor:/ADVERTISE_MASTER" })],
  ["never expires", token({ exp: undefined })],
  ["has already expired", token({ exp: NOW })],
  ["no token", `Token: ${token()}`],
  ["no token", token({ scope: 7 })],
  ["1 token, 1 of them different, where 2", ""],
  ["2 tokens, 1 of them different, where 2", token({ jti: "first" })],
])("refuses, without quoting it, what is unfit: %s", (cause, second) => {
  const message = messageOf(() => readTokens(`${token({ jti: "first" })}\n${second}\n`, 2, NOW));
  expect(message).toContain(cause);
  expect(message).not.toContain("eyJ");
});

test("a script that fails is quoted without the tokens that it let slip", () => {
  const exit = { status: 1, stdout: Buffer.from(token()), stderr: `+ echo ${token()}\nDisk full\n` };
  expect(messageOf(() => mintTokens("cm", 2, 60, () => undefined).parseFailure(exit))).toBe(
    "No token was minted on cm: + echo REDACTED Disk full.",
  );
});

test.each([
  ["Give a count from 1 to 50.", "lower the fleet's caps.waiting"],
  ["Give a lifetime from 1 to 86400 seconds.", "lower the fleet's tokenHours"],
  ["Authorised users only.\nsudo: a password is required", "its sudoers file"],
])("the refusal %j gets its cure", (stderr, cure) => {
  expect(() => mintTokens("cm", 60, 60, () => undefined).parseFailure({ status: 2, stderr })).toThrow(cure);
});
