import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { Runner } from "../../server/src/tools/runner.ts";
import { Logins } from "../../server/src/tools/ssh/logins.ts";
import { sshTransport } from "../../server/src/tools/ssh/transport.ts";
import { startLab } from "../lab/index.mjs";
import { processesOf, signalProcess } from "../lab/processes.mjs";
import { output } from "../setup/command.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { ensureSystemPackages, findProgram } from "../setup/system.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { onTerminal } from "./terminal.mjs";
import { userWith } from "./pool-user.mjs";

const FAR = "far.lab.test";
const POOL = { name: "far", ssh: FAR };
const SECRET = "open 'sesame' $now";
const AWKWARD = [
  "a b",
  "it's",
  '"q"',
  "$(id)",
  "`id`",
  "two\nlines",
  "-dash",
  "!!",
  "\\",
  "*",
  "",
  "~",
  "[a](b)",
  "é",
  "}",
];
const EVENTUALLY = { timeout: 60_000, interval: 200 };

let starting, lab;
beforeEach(async (context) => {
  lab = await orSkip(context, (starting ??= startLab("two-pools")));
});
afterAll(() => lab?.stop());

const call = (program, ...args) => ({
  program,
  args,
  effect: "reads",
  peer: "the test",
  parse: (bytes) => Buffer.from(bytes).toString("latin1"),
});
const onFar = (user, script, ...args) => lab.output("sh", ["-c", script, ...args], { host: "far", user });
const farProcesses = async (user) => (await lab.run("pgrep", ["-a", "-u", user], { host: "far" })).stdout;
const sshProcesses = (env) => processesOf(env.HOME).filter(({ program }) => program === "ssh");
const endAll = (processes) => processes.forEach(({ pid }) => signalProcess(pid, "SIGKILL"));

async function laptop(user = "admin", options = {}) {
  const env = await lab.laptop(user, options);
  onTestFinished(() => endAll(processesOf(env.HOME)));
  return env;
}

async function laptopWithPassphrase() {
  const env = await laptop();
  await output("ssh-keygen", ["-p", "-a", "1", "-P", "", "-N", SECRET, "-f", join(env.HOME, ".ssh/far")]);
  return env;
}

function connect(env, { host = FAR, seconds = 60, ...options } = {}) {
  const logins = new Logins(env, options);
  const runner = new Runner(sshTransport(logins.to(host), seconds), { readOnly: false, deadlineSeconds: seconds });
  return { logins, runner };
}

function configure(env, ...lines) {
  const file = join(env.HOME, ".ssh/config");
  writeFileSync(file, [...lines, readFileSync(file, "utf8")].join("\n"));
}

describe("a command", () => {
  async function expectIntact(user) {
    const { runner } = connect(await laptop(user));
    const printed = await runner.run(call("printf", "%s|", ...AWKWARD));
    expect(Buffer.from(printed, "latin1").toString()).toBe(`${AWKWARD.join("|")}|`);
    await expect(runner.run(call("sh", "-c", "echo broke >&2; exit 255"))).rejects.toThrow(
      /^sh exited with status 255: broke$/,
    );
  }

  test("gets its arguments as typed, despite a banner and a noisy start-up file", async () => {
    await onFar("alice", 'echo "printf Welcome; echo Permission denied >&2" > ~/.bashrc');
    await expectIntact("alice");
  });

  test("gets them as typed when the login shell is tcsh", async (context) => {
    await orSkip(context, ensureSystemPackages({ tcsh: "tcsh" }));
    const tcsh = join(lab.shared, "tcsh");
    copyFileSync(findProgram("tcsh"), tcsh);
    await onFar("root", 'sed -i "/^reader:/s|/bin/bash|$0|" /etc/passwd', tcsh);
    await onFar("reader", 'echo "echo Welcome; setenv FROM tcsh" > ~/.cshrc');
    expect(await connect(await laptop("reader")).runner.run(call("printenv", "FROM"))).toBe("tcsh\n");
    await expectIntact("reader");
  });

  test("gets them as typed where sh is bash, as on Red Hat", async () => {
    await onFar("root", "ln -sf bash /bin/sh");
    onTestFinished(() => onFar("root", "ln -sf dash /bin/sh"));
    await expectIntact("admin");
    await expect.poll(() => farProcesses("admin"), EVENTUALLY).not.toContain("sleep");
  });

  test("gets its input and its folder, and every byte comes back", async () => {
    const { runner } = connect(await laptop());
    const input = Buffer.from(Array.from({ length: 300_000 }, (_, at) => at % 256));
    expect(await runner.run({ ...call("cat"), input })).toBe(input.toString("latin1"));
    expect(await runner.run(call("cat"))).toBe("");

    const folder = join(lab.shared, "it's $(here)");
    mkdirSync(folder, { mode: 0o755 });
    expect(await runner.run({ ...call("pwd"), folder })).toBe(`${folder}\n`);
    await expect(runner.run({ ...call("pwd"), folder: "-nowhere" })).rejects.toThrow(/-nowhere is no folder/);
  });

  test("is found in /usr/sbin, and a missing one is named with its host", async () => {
    const env = await laptop();
    const { runner } = connect(env);
    expect(await output("ssh", [FAR, "printenv PATH"], { env })).not.toContain("sbin");
    expect(await runner.run(call("condor_reconfig", "-version"))).toContain("$CondorVersion");
    await expect(runner.run(call("condor_none"))).rejects.toMatchObject({ kind: "missing-tool" });
    expect([...(await runner.missing(["condor_off", "condor_none"]))]).toEqual([
      ["condor_none", expect.stringContaining(`was not found on ${FAR}`)],
    ]);
  });

  test("leaves no file on either side", async () => {
    const files = () => onFar("root", "find /tmp /var/tmp ~admin -user admin | sort");
    const before = await files();
    const env = { ...(await laptop()), XDG_RUNTIME_DIR: temporaryFolder() };
    expect((await userWith(env, [POOL]).run("jobs")).stdout).toMatch(/bob +running/);
    expect([await files(), readdirSync(env.XDG_RUNTIME_DIR)]).toEqual([before, []]);
    await expect.poll(() => sshProcesses(env), EVENTUALLY).toEqual([]);
  });

  test("is not upset by a configuration for interactive logins, or an awkward TMPDIR", async () => {
    const env = {
      ...(await laptop()),
      XDG_RUNTIME_DIR: "/nowhere",
      TMPDIR: join(temporaryFolder(), "100% ".repeat(20)),
    };
    configure(env, "RequestTTY force", "RemoteCommand exec bash -l", "ControlMaster auto", "ControlPersist 1h");
    expect(await connect(env).runner.run(call("echo", "hello"))).toBe("hello\n");
  });
});

describe("the connection", () => {
  const many = (runner) =>
    Promise.all(Array.from({ length: 24 }, (_, n) => runner.run(call("sh", "-c", `sleep 0.2; echo ${n} $SSH_CLIENT`))));

  test("is one, with one prompt, for more calls at once than sshd has sessions", async () => {
    const env = { ...(await laptopWithPassphrase()), XDG_RUNTIME_DIR: temporaryFolder() };
    const ask = vi.fn(async () => SECRET);
    const answers = (await many(connect(env, { ask }).runner)).map((line) => line.split(" "));
    expect(answers.map(([n]) => Number(n))).toEqual([...answers.keys()]);
    expect(new Set(answers.map(([, , port]) => port)).size).toBe(1);
    expect(ask.mock.calls.map(([{ prompt }]) => prompt)).toEqual([expect.stringContaining("Enter passphrase")]);

    await expect.poll(() => sshProcesses(env), EVENTUALLY).toHaveLength(1);
    const shown = sshProcesses(env).flatMap(({ pid }) =>
      ["cmdline", "environ"].map((file) => readFileSync(`/proc/${pid}/${file}`, "utf8")),
    );
    expect(shown.join()).not.toContain("sesame");
    const socketFolder = /ControlPath=([^\0]*)\/ssh\0/.exec(shown.join())[1];
    expect(statSync(socketFolder).mode & 0o777).toBe(0o700);
  });

  test("is made for each call where it cannot be shared, still with one prompt", async () => {
    const ask = vi.fn(async () => SECRET);
    const { runner } = connect(await laptopWithPassphrase(), { ask, shared: false });
    const clients = await Promise.all([1, 2, 3].map(() => runner.run(call("printenv", "SSH_CLIENT"))));
    expect([new Set(clients).size, ask.mock.calls.length]).toEqual([3, 1]);
  });

  test("that is lost leaves the outcome unknown, ends the far program, and is made again", async () => {
    const env = await laptop();
    const { runner } = connect(env, { seconds: 600 });
    const outcome = runner.run(call("sleep", "7001")).catch((error) => error);
    await expect.poll(() => farProcesses("admin"), EVENTUALLY).toContain("sleep 7001");
    endAll(sshProcesses(env));
    expect(await outcome).toMatchObject({ kind: "cut-off", interrupted: true });
    await expect.poll(() => farProcesses("admin"), EVENTUALLY).not.toContain("sleep");
    expect(await runner.run(call("echo", "back"))).toBe("back\n");
  });

  test.each([
    ["node1.lab.test", ["Host node1.lab.test", "HostName 10.77.0.1"], /cannot connect to node1.*\nssh said: .*refused/],
    [`nobody-here@${FAR}`, [], /refused the ssh login|needs an answer/],
    [FAR, ["NoSuchOption yes"], /rejects its configuration/],
  ])("to %s that was never made is no interruption", async (host, config, message) => {
    const env = await laptop();
    configure(env, ...config);
    const running = connect(env, { host }).runner.run(call("true"));
    await expect(running).rejects.toMatchObject({
      kind: "no-login",
      interrupted: false,
      message: expect.stringMatching(message),
    });
  });

  test("that gets no answer is given up at the deadline", async () => {
    const env = await laptop();
    configure(env, "ProxyCommand sleep 7002");
    await expect(connect(env, { seconds: 1 }).runner.run(call("true"))).rejects.toThrow(
      /ssh got no answer from far.lab.test within 1 s/,
    );
    await expect.poll(() => processesOf(env.HOME), EVENTUALLY).toEqual([]);
  });
});

describe("a prompt", () => {
  test("may take longer than the deadline", async () => {
    const env = await laptopWithPassphrase();
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => vi.useRealTimers());
    const ask = async () => {
      await vi.advanceTimersByTimeAsync(3_600_000);
      return SECRET;
    };
    expect(await connect(env, { ask }).runner.run(call("echo", "in"))).toBe("in\n");
  });

  test("that was declined is not put again until the user asks", async () => {
    const ask = vi.fn().mockResolvedValueOnce(undefined).mockResolvedValue(SECRET);
    const { runner, logins } = connect(await laptopWithPassphrase(), { ask });
    await expect(runner.run(call("true"))).rejects.toThrow(/cancelled at its prompt/);
    await expect(runner.run(call("true"))).rejects.toThrow(/cancelled at its prompt/);
    expect(ask).toHaveBeenCalledTimes(1);
    logins.forgetFailures();
    expect(await runner.run(call("echo", "in"))).toBe("in\n");
  });

  test("for a password is answered, and polling does not repeat a wrong one", async () => {
    const hash = await onFar("root", "perl -e 'print crypt(q(sesame), q($6$lab))'");
    await onFar("root", 'sed -i "s|^bob:[^:]*|bob:$0|" /etc/passwd', hash);
    const env = await laptop("bob");
    configure(env, "PubkeyAuthentication no", "NumberOfPasswordPrompts 1");
    const ask = vi.fn().mockResolvedValueOnce("wrong").mockResolvedValue("sesame");
    const { runner, logins } = connect(env, { ask });
    await expect(runner.run(call("true"))).rejects.toThrow(/refused the ssh login/);
    await expect(runner.run(call("true"))).rejects.toThrow(/refused the ssh login/);
    expect(ask).toHaveBeenCalledTimes(1);
    logins.forgetFailures();
    expect(await runner.run(call("whoami"))).toBe("bob\n");
  });

  test("is put on the terminal, which does not show the answer", async () => {
    const terminal = onTerminal(await laptopWithPassphrase(), [POOL], "slots");
    await expect.poll(terminal.screen, EVENTUALLY).toContain("Enter passphrase");
    expect(await terminal.type(`${SECRET}\r`)).toBe(0);
    expect(terminal.screen()).toContain(`slot1@${FAR}`);
    expect(terminal.screen()).not.toContain("sesame");
  });

  test("is declined by Ctrl-C", async () => {
    const terminal = onTerminal(await laptopWithPassphrase(), [POOL], "slots");
    await expect.poll(terminal.screen, EVENTUALLY).toContain("Enter passphrase");
    expect(await terminal.type("\x03")).toBe(1);
    expect(terminal.screen()).toContain("cancelled at its prompt");
  });

  test("goes to the user's own SSH_ASKPASS", async () => {
    const env = await laptopWithPassphrase();
    const askpass = join(env.HOME, "askpass");
    writeFileSync(askpass, `#!/bin/sh\ncat <<'END'\n${SECRET}\nEND\n`, { mode: 0o755 });
    const user = userWith({ ...env, SSH_ASKPASS: askpass, SSH_ASKPASS_REQUIRE: "force" }, [POOL]);
    expect((await user.run("slots")).stdout).toContain(`slot1@${FAR}`);
  });
});

describe("a host key", () => {
  async function expectRefused(knownHosts, config, message) {
    const env = await laptop();
    const file = join(env.HOME, ".ssh/known_hosts");
    writeFileSync(file, knownHosts);
    configure(env, ...config);
    const ask = vi.fn(async () => "yes");
    await expect(connect(env, { ask }).runner.run(call("true"))).rejects.toThrow(message);
    expect([readFileSync(file, "utf8"), ask.mock.calls]).toEqual([knownHosts, []]);
  }

  test("that is unknown is not accepted, whatever the configuration says", () =>
    expectRefused("", ["StrictHostKeyChecking no"], /is not known.*Run "ssh far.lab.test" in a terminal/));

  test("of a jump host is not accepted either", () =>
    expectRefused("", [`Host ${FAR}`, "ProxyJump far"], /is not known/));

  test("that has changed is reported", async () => {
    const other = join(temporaryFolder(), "key");
    await output("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", other]);
    await expectRefused(`${FAR} ${readFileSync(`${other}.pub`, "utf8")}`, [], /has changed.*fingerprint/);
  });
});

describe("the far side", () => {
  test("ends a cancelled program, and its children, though they ignore SIGTERM", async () => {
    const cancel = new AbortController();
    const { runner } = connect(await laptop(), { seconds: 600 });
    const outcome = runner.run(call("sh", "-c", 'trap "" TERM; sleep 7003; :'), cancel.signal).catch((error) => error);
    await expect.poll(() => farProcesses("admin"), EVENTUALLY).toMatch(/^\d+ sleep 7003/m);
    cancel.abort();
    expect(await outcome).toMatchObject({ kind: "cancelled" });
    await expect.poll(() => farProcesses("admin"), EVENTUALLY).not.toContain("sleep");
  });

  test("keeps the deadline by itself when the laptop falls silent", async () => {
    const env = await laptop();
    const { runner } = connect(env, { seconds: 5 });
    const started = join(lab.shared, "started");
    // Our own deadline never comes, as if this process had been suspended.
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => vi.useRealTimers());
    const running = runner.run(call("sh", "-c", 'touch "$0"; sleep 7004', started));
    await expect(running).rejects.toMatchObject({ interrupted: true });
    vi.useRealTimers();
    expect(existsSync(started)).toBe(true);
    await expect.poll(() => farProcesses("admin"), EVENTUALLY).not.toContain("sleep");
  });

  async function stop(daemon) {
    await lab.signal(daemon, "SIGSTOP", { host: "far" });
    onTestFinished(() => lab.signal(daemon, "SIGCONT", { host: "far" }));
  }

  test.each([
    ["collector", "slots", undefined, /No answer from the collector within 15 s/],
    ["schedd", "jobs", 8, /No answer from the schedd far.lab.test within 8 s/],
  ])("reports a stopped %s at the deadline, while the other pool answers", async (daemon, query, deadline, message) => {
    const user = userWith(await laptop("admin", { toolsOf: "node1" }), [{ name: "near" }, { ...POOL, deadline }]);
    await stop(daemon);
    const [far, near] = await Promise.all(["far", "near"].map((pool) => user.run(query, "--pool", pool)));
    expect([far.status, far.stderr, near.status]).toEqual([1, expect.stringMatching(message), 0]);
    await expect.poll(() => farProcesses("admin"), EVENTUALLY).toBe("");
  });

  test("keeps nothing running when Poolkeeper is killed", async () => {
    const env = { ...(await laptop()), XDG_RUNTIME_DIR: temporaryFolder() };
    await stop("collector");
    const poolkeeper = userWith(env, [{ ...POOL, deadline: 600 }]).start("slots");
    await expect.poll(() => farProcesses("admin"), EVENTUALLY).toContain("condor_status");
    poolkeeper.kill("SIGKILL");
    // Sooner than the minute after which condor_status would give up by itself.
    await expect.poll(() => farProcesses("admin"), { ...EVENTUALLY, timeout: 45_000 }).toBe("");
    await expect.poll(() => sshProcesses(env), EVENTUALLY).toEqual([]);
  });
});
