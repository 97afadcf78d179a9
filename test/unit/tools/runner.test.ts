import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test, vi } from "vitest";
import { startDraining } from "../../../server/src/tools/condor-drain";
import { findProgram } from "../../../server/src/tools/find-program";
import { localTransport } from "../../../server/src/tools/local-transport";
import { Runner } from "../../../server/src/tools/runner";
import { toShell } from "../../../server/src/tools/shell";
import { temporaryFolder } from "../../support/temporary-folder";

const AWKWARD = ["a b", "it's", '"q"', "$(id)", "`id`", "two\nlines", "-dash", "*", "", "~", "a=b", "é"];

const call = (program, ...args) => ({
  program,
  args,
  effect: "reads",
  peer: "the test",
  parse: (output) => Buffer.from(output).toString(),
});
const local = (options = {}, env = process.env) => new Runner(localTransport(env), { readOnly: false, ...options });

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test("a read-only runner never lets a change reach the transport", async () => {
  const transport = vi.fn();
  const running = new Runner({ run: transport }, { readOnly: true }).run(startDraining(undefined, "slot1@a"));
  await expect(running).rejects.toMatchObject({ kind: "read-only" });
  expect(transport).not.toHaveBeenCalled();
});

test("a call that is already cancelled is not started", async () => {
  const transport = vi.fn();
  const running = new Runner({ run: transport }, { readOnly: false }).run(call("x"), AbortSignal.abort());
  await expect(running).rejects.toMatchObject({ kind: "cancelled" });
  expect(transport).not.toHaveBeenCalled();
});

test.each([
  ["a\0b", /NUL/],
  ["caf\udce9", /not valid UTF-8/],
])("the argument %j reaches no transport", async (arg, cause) => {
  const transport = vi.fn();
  await expect(new Runner({ run: transport }, { readOnly: false }).run(call("x", "😀", arg))).rejects.toThrow(cause);
  expect(transport).not.toHaveBeenCalled();
});

test("a missing tool is named, with the cure", async () => {
  await expect(local().run(call("condor_no_such_tool"))).rejects.toThrow(/condor_no_such_tool was not found. Install/);
  await expect(local().run(call("/no/admin"))).rejects.toThrow("/no/admin was not found. Install it on this machine.");
});

describe.skipIf(process.platform === "win32")("on this machine", () => {
  test("arguments arrive as typed", async () => {
    expect(await local().run(call("printf", "%s|", ...AWKWARD))).toBe(`${AWKWARD.join("|")}|`);
  });

  test("a shell splits the shown command into the same words", async () => {
    const shown = toShell(call("printf", "%s|", ...AWKWARD));
    expect(await local().run(call("sh", "-c", shown))).toBe(`${AWKWARD.join("|")}|`);
  });

  test("a byte that is not UTF-8 survives in a complaint", async () => {
    await expect(local().run(call("sh", "-c", "printf 'caf\\351' >&2; exit 1"))).rejects.toThrow("caf\udce9");
  });

  test("a missing folder is not taken for a missing program", async () => {
    await expect(local().run({ ...call("pwd"), folder: "/no/such" })).rejects.toThrow(/no folder \/no\/such/);
  });

  test("output that came before a failure is not an answer", async () => {
    const running = local().run(call("sh", "-c", "echo partial; echo broke >&2; exit 3"));
    await expect(running).rejects.toThrow("sh exited with status 3: broke");
  });

  test("a program that hangs is reported at the deadline", async () => {
    const running = local({ deadlineSeconds: 0.1 }).run(call("sleep", "600"));
    await expect(running).rejects.toThrow(/No answer from the test within 0.1 s/);
  });

  test("cancelling ends even a program that ignores SIGTERM", async () => {
    const pidFile = path.join(temporaryFolder(), "pid");
    const controller = new AbortController();
    const script = 'trap "" TERM; echo $$ > "$0.new"; mv "$0.new" "$0"; exec sleep 600';
    const running = local().run(call("sh", "-c", script, pidFile), controller.signal);
    await vi.waitUntil(() => existsSync(pidFile), 10_000);
    controller.abort();
    await expect(running).rejects.toMatchObject({ kind: "cancelled" });
    await vi.waitUntil(() => !isAlive(Number(readFileSync(pidFile, "utf8"))), 10_000);
  });

  test("a relative folder on PATH is not searched", () => {
    const folder = temporaryFolder();
    const file = path.join(folder, "condor_planted");
    writeFileSync(file, "");
    chmodSync(file, 0o755);
    expect(findProgram("condor_planted", { PATH: folder })).toBe(file);
    expect(findProgram("condor_planted", { PATH: path.relative(".", folder) })).toBeUndefined();
  });

  test.skipIf(!existsSync("/usr/sbin/chroot"))("/usr/sbin is searched though it is not on PATH", () => {
    expect(findProgram("chroot", { PATH: "" })).toBe("/usr/sbin/chroot");
  });
});
