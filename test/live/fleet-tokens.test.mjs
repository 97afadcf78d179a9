// What the VM pool's manager lets each token and account do, as the recipe sets it up.
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { MINT_SCRIPT } from "../../server/src/recipes/vm/names.ts";
import { REVOKE_SCRIPT } from "../../server/src/recipes/vm/files.ts";
import { startVmLab } from "../lab/vm.mjs";
import { waitFor } from "../lab/wait.mjs";
import { orSkip } from "../setup/or-skip.mjs";

const POOL = ["-pool", "manager.lab.test"];
const LEVELS = [
  ...["READ", "WRITE", "DAEMON", "NEGOTIATOR", "ADMINISTRATOR", "CONFIG"],
  ...["ADVERTISE_STARTD", "ADVERTISE_MASTER", "ADVERTISE_SCHEDD"],
];

let starting, lab;
beforeEach(async (context) => {
  lab = await orSkip(context, (starting ??= startVmLab({ hosts: { ap: { config: ["FLOCK_TO = 10.77.0.3"] } } })));
});
afterAll(() => lab?.stop());

const onManager = (user, program, ...args) => lab.run(program, args, { host: "manager", user });
const mint = (...args) => onManager("pilot", "sudo", "-n", MINT_SCRIPT, ...args);
const guestToken = async (seconds = "600") => (await mint("1", seconds)).stdout;
const claimsOf = (token) => JSON.parse(Buffer.from(token.split(".")[1], "base64url"));
const tokenOf = (user) => lab.output("sh", ["-c", "cat ~/.condor/tokens.d/vm-pool-*"], { user });

/** Runs a tool on another host, as a user whose only token is this one. */
function holding(token, command, input = "") {
  const script =
    'read -r token; export _CONDOR_SEC_TOKEN_DIRECTORY=$(mktemp -d); umask 077; echo "$token" >$_CONDOR_SEC_TOKEN_DIRECTORY/t; exec "$@"';
  return lab.run("sh", ["-c", script, "-", ...command], {
    host: "guests",
    user: "bob",
    input: `${token.trim()}\n${input}`,
  });
}

async function rightsOf(token, levels = LEVELS) {
  const { stdout } = await holding(token, [
    "condor_ping",
    "-address",
    "<10.77.0.2:9618?sock=collector>",
    "-table",
    ...levels,
  ]);
  return levels.filter((level) => new RegExp(`^\\s*${level}\\s.*\\bALLOW\\b`, "m").test(stdout));
}

const mayAdvertise = async (token) => (await rightsOf(token, ["ADVERTISE_STARTD"])).length > 0;

test("each token has its own rights and no more", async () => {
  // The right to advertise implies that to read.
  expect(await rightsOf(await guestToken())).toEqual(["READ", "ADVERTISE_STARTD", "ADVERTISE_MASTER"]);
  expect(await rightsOf(await tokenOf("root"))).toEqual(["READ", "ADVERTISE_SCHEDD"]);
  expect(await rightsOf(await tokenOf("pilot"))).toEqual(["READ"]);
});

test("nobody reads the pool without its token, not even the other pool's administrator", async () => {
  expect(await lab.vmPoolStatus("-negotiator", "-af", "Machine")).toBe("manager.lab.test\n");
  expect((await lab.run("condor_status", [...POOL, "-negotiator"])).status).toBe(1);
  expect((await onManager("alice", "condor_status", "-negotiator")).status).toBe(1);
});

test("a guest's token opens nothing in the other pool, and cannot be traded for a new one", async () => {
  const token = await guestToken();
  expect((await holding(token, ["condor_status", "-pool", "ap.lab.test"])).status).toBe(1);
  for (const key of [[], ["-key", "POOL"]]) {
    const { status, stderr } = await holding(token, ["condor_token_fetch", ...POOL, "-type", "collector", ...key]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/Server .* key/)]);
  }
});

test("a guest's token advertises only under a guest's name", async () => {
  const token = await guestToken();
  for (const [name, machine] of [
    ["slot1@vmhost.lab.test", "vmhost.lab.test"],
    ["slot1@a-0123abcd", "manager.lab.test"],
    ["slot1@manager.lab.test", "b-0123abcd"],
    ["slot1@c-0123abcd", "c-0123abcd"],
  ]) {
    const ad = `MyType = "Machine"\nName = "${name}"\nMachine = "${machine}"\nMyAddress = "<192.168.77.4:9618>"\n`;
    await holding(token, ["condor_advertise", ...POOL, "UPDATE_STARTD_AD", "-"], ad);
  }
  const listed = await waitFor("the last ad", () => lab.vmPoolStatus("-af", "Name", "AuthenticatedIdentity"));
  expect(listed).toBe("slot1@c-0123abcd guest@vm-pool.manager.lab.test\n");
});

test("the schedd flocks to the VM pool after those that it had", async () => {
  expect(await lab.output("condor_config_val", ["FLOCK_TO"])).toBe("10.77.0.3 manager.lab.test\n");
});

test("the instructions' closing checks pass", async () => {
  const { commands } = lab.setup.instructions.at(-1);
  const result = await lab.run("sh", ["-ec", commands.join("\n")], { user: "pilot" });
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining("manager.lab.test") });
});

describe("the mint script", () => {
  test("gives so many different tokens of that lifetime, whatever its caller's environment", async () => {
    const environment = ["_CONDOR_TRUST_DOMAIN=other", "CONDOR_CONFIG=/dev/null", "BASH_ENV=/missing"];
    const { stdout } = await onManager("root", "env", ...environment, MINT_SCRIPT, "3", "86400");
    const claims = stdout.trim().split("\n").map(claimsOf);
    expect(new Set(claims.map(({ jti }) => jti)).size).toBe(3);
    for (const { iss, exp, iat } of claims) expect([iss, exp - iat]).toEqual(["vm-pool.manager.lab.test", 86400]);
  });

  test.for(
    [
      [],
      ["1"],
      ["0", "60"],
      ["51", "60"],
      ["1", "86401"],
      ["1", "-1"],
      ["1", "0"],
      ["010", "60"],
      ["1+1", "60"],
      ["1", "18446744073709551676"],
      ["1", "60\n"],
      ["1", "60", "-authz"],
    ].map((args) => ({ args })),
  )("refuses $args", async ({ args }) => {
    expect(await mint(...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(/^Give a /) });
  });

  test("is the account's only way to the key, and nobody else's", async () => {
    for (const command of [
      ["alice", "sudo", "-n", MINT_SCRIPT, "1", "60"],
      ["pilot", MINT_SCRIPT, "1", "60"],
      ["pilot", "condor_token_create", "-key", "POOL", "-identity", "condor@manager.lab.test"],
      ["pilot", "sudo", "-n", REVOKE_SCRIPT, "guest"],
    ]) {
      const { status, stdout } = await onManager(...command);
      expect(status).not.toBe(0);
      expect(stdout).not.toContain("eyJ");
    }
  });
});

test("a token stops working when it expires", async () => {
  const token = await guestToken("1");
  await waitFor("the token to be refused", async () => !(await mayAdvertise(token)));
  expect(await mayAdvertise(await guestToken())).toBe(true);
});

test("one token can be revoked, and then all that guests have so far", async () => {
  const [first, second] = [await guestToken(), await guestToken()];
  expect(await onManager("root", REVOKE_SCRIPT, claimsOf(first).jti)).toMatchObject({ status: 0 });
  await waitFor("only the first to be refused", async () => !(await mayAdvertise(first)) && mayAdvertise(second));
  expect(await mayAdvertise(first)).toBe(false);

  expect(await onManager("root", REVOKE_SCRIPT, "guest")).toMatchObject({ status: 0 });
  const later = await guestToken();
  await waitFor("only the second to be refused", async () => !(await mayAdvertise(second)) && mayAdvertise(later));
  expect([await mayAdvertise(first), await mayAdvertise(second)]).toEqual([false, false]);
  expect(await rightsOf(await tokenOf("pilot"), ["READ"])).toEqual(["READ"]);
  expect(await onManager("root", REVOKE_SCRIPT, 'x" || true')).toMatchObject({ status: 2 });
});
