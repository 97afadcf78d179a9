import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { readAds } from "../../../server/src/classad/ad-reader";
import { allJobs } from "../../../server/src/pools/all-jobs";
import { AdWriter } from "../../../server/src/pools/snapshot/ad-writer";
import { recordSnapshot } from "../../../server/src/pools/snapshot/record";
import { SnapshotSource } from "../../../server/src/pools/sources/snapshot";
import { temporaryFolder } from "../../support/temporary-folder";
import { HANG, scriptedPool } from "./scripted-pool";

describe("a recorded ad", () => {
  const written = (line) => new AdWriter().print(readAds(`${line}\n`)[0]).trimEnd();

  test.each([
    ...["ClaimId", "ChildClaimIds", "Capability", "TransferKey", "_condor_PrivRemoteAdminCapability", "AuthTokenId"],
    ...["Env", "Environment", "orig_environment", "Args", "Arguments", "JavaVMArgs", "MachineAttrArgs0", "EC2UserData"],
    ...["MYTOKEN", "DbPassword", "EC2SecretAccessKey", "api_key", "SSHPrivateClientKey", "DB_PASS", "Pwd", "AwsKey"],
  ])("lacks %s", (name) => expect(written(`${name} = "x"`)).toBe(""));

  test.each(["Password = 123456", "Token = unquoted"])("lacks %s", (line) => expect(written(line)).toBe(""));

  test.each([
    ...["RequestTokens = 2", "SendCredential = true", "GPUs_Capability = 8.6", "Gpu = [ Capability = 8.6 ]"],
    ...['AuthTokenSubject = "alice"', "KeyboardIdle = 5", 'TargetType = "Job"', "Big = 9007199254740993"],
    ...['MyAddress = "<127.0.0.1:9618?addrs=127.0.0.1-9618>"', 'Image = "docker://debian@sha256:0a"'],
    ...['Start = !(TARGET.A ?: 1) && member("a\\"b",{1,2.5})', 'Reason = "a\n\nb\\"', 'Bytes = "caf\udce9"'],
  ])("keeps %j", (line) => expect(written(line)).toBe(line));

  test.each([
    [
      '"https://al:p@ss@h.test/a,b.dat,s3://h.test/c?sig=1,2,osdf:///d"',
      '"https://…@h.test/a,b.dat,s3://h.test/c?…,osdf:///d"',
    ],
    ['"https://me:pw/x@h.test/a https://h.test:80/a@b"', '"https://…@h.test/a https://h.test:80/a@b"'],
    ['"Failed to fetch https://h.test/a#token=1 (404)"', '"Failed to fetch https://h.test/a#… (404)"'],
    ['"<127.0.0.1:9>#17#4#[Encryption=\\"YES\\";]0a1b"', '"<127.0.0.1:9>#17#4#…"'],
    ['"use eyJhbGciOiJub25lIn0.eyJzdWIiOiJ4In0.c2ln now"', '"use … now"'],
    ['"Authorization: Bearer abcdefghij"', '"Authorization: Bearer …"'],
    ['"-----BEGIN RSA PRIVATE KEY-----\nabc"', '"…"'],
    [
      `"Failed to execute 'x' with arguments -p 1: (errno=2: 'No')"`,
      `"Failed to execute 'x' with arguments …: (errno=2: 'No')"`,
    ],
    ['[ a = {"ftp://u:p@h.test"}; Token = "x" ]', '[ a = {"ftp://…@h.test"} ]'],
  ])("has %j as %j", (value, clean) =>
    expect(written(`A = ${value}`)).toBe(`A = ${clean.replaceAll("…", "REDACTED")}`),
  );
});

describe("a recording", () => {
  function answer(command) {
    if (command.includes("-schedd")) return [{ Name: "hung" }, { Name: "renamed" }];
    if (command.includes("-name hung")) return HANG;
    return command.includes("-name") ? [{ GlobalJobId: "former#1.0#1", ClusterId: 1, ProcId: 0 }] : [{ Name: "a" }];
  }
  const record = (folder, { tools = answer, signal = new AbortController().signal, ...options } = {}) =>
    recordSnapshot(scriptedPool(tools).source, folder, { history: 10, replace: false, ...options }, signal);
  const contents = (folder) => readdirSync(folder).map((name) => [name, readFileSync(path.join(folder, name), "utf8")]);

  test("shows a schedd that failed as failed, and a job under the schedd that had it", async () => {
    const folder = temporaryFolder();
    expect((await record(folder)).failures.map(({ part }) => part)).toEqual(["jobs", "history"]);
    expect(await allJobs(new SnapshotSource(folder), {})).toMatchObject({
      queues: [{ schedd: "renamed", ads: { length: 1 } }],
      failures: [{ schedd: "hung", message: expect.stringMatching(/was recorded: No answer from the schedd hung/) }],
    });
  });

  test.skipIf(process.platform === "win32")("is private", async () => {
    const folder = path.join(temporaryFolder(), "new");
    await record(folder);
    const modeOf = (name) => (statSync(path.join(folder, name)).mode & 0o777).toString(8);
    expect([".", ...readdirSync(folder)].map(modeOf)).toEqual(["700", ...Array(6).fill("600")]);
  });

  test("replaces only when asked to, and then only a snapshot's files, all of them", async () => {
    const folder = temporaryFolder({ "history.ads": "Old = 1\n", "notes.txt": "mine" });
    await expect(record(folder)).rejects.toThrow(/not empty.*--force/);
    expect(contents(folder)).toHaveLength(2);
    await record(folder, { replace: true, history: 0 });
    expect(readdirSync(folder).join(" ")).toBe("daemons.ads jobs.ads notes.txt slots.ads snapshot.json users.ads");
  });

  test("that fails or is cancelled leaves things as they were", async () => {
    const old = temporaryFolder({ "slots.ads": "Old = 1\n" });
    const failing = (command) => (command.includes("-any") ? "communication error" : []);
    await expect(record(old, { tools: failing, replace: true })).rejects.toThrow(/Cannot reach/);
    expect(contents(old)).toEqual([["slots.ads", "Old = 1\n"]]);

    const [folder, controller] = [path.join(old, "new"), new AbortController()];
    const cancelling = (command) => (command.includes("condor_history") ? (controller.abort(), []) : answer(command));
    await expect(record(folder, { tools: cancelling, signal: controller.signal })).rejects.toThrow(/abort/);
    expect(existsSync(folder)).toBe(false);
  });

  test("that was killed does not pass for a snapshot, and is not written over", async () => {
    const folder = temporaryFolder();
    mkdirSync(path.join(folder, ".recording"));
    await expect(new SnapshotSource(folder).slots({})).rejects.toThrow(/not finished/);
    await expect(record(folder)).rejects.toThrow(/under way, or was killed.*remove/);
  });

  test("into a file says so", async () => {
    await expect(record(path.join(temporaryFolder({ file: "" }), "file"))).rejects.toThrow(/Cannot record into/);
  });
});
