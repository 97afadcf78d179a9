import { delimiter } from "node:path";
import { capture, output } from "../setup/command.mjs";
import { readLog } from "./daemons.mjs";
import { makeLaptop, pathWithoutCondor } from "./laptop.mjs";
import { runLauncher } from "./launchers.mjs";
import { layout } from "./layout.mjs";
import { processesOf, signalProcess } from "./processes.mjs";
import { tearDown } from "./teardown.mjs";
import { ROOT, USERS } from "./users.mjs";
import { waitFor } from "./wait.mjs";

const USER_NAMES = [...USERS, ROOT].map((user) => user.name);

/**
 * A running lab. Where a `host` may be named, the default is the first that runs the daemon concerned, and for
 * tools the first with a schedd. The default `user` is "admin".
 */
export class Lab {
  #hosts;
  #dismissWatchdog;

  constructor({ dir, mode, hosts }, dismissWatchdog) {
    this.#hosts = hosts;
    this.#dismissWatchdog = dismissWatchdog;
    this.dir = dir;
    this.mode = mode;
    /** A folder that every host and user can write, at the same path here and there. Tools start in it. */
    this.shared = layout.shared(dir);
    /** The `Machine` attribute of the first host with a startd. */
    this.machine = hosts.find((host) => host.daemons.includes("startd"))?.fqdn;
    /** What `-pool` takes. */
    this.collector = this.#host().collector;
    this.env = this.envFor("admin");
  }

  /** A whole environment in which the HTCondor tools on PATH reach the lab as `user`. */
  envFor(user, { host } = {}) {
    const inherited = Object.entries(process.env).filter(([name]) => !/^_?condor_/i.test(name));
    const launchers = layout.launchers(this.#host(host), checkUser(user));
    return { ...Object.fromEntries(inherited), PATH: [launchers, process.env.PATH].join(delimiter) };
  }

  /**
   * A whole environment with no HTCondor tools, whose `ssh` logs in as `user` to the hosts that have an sshd.
   * With `toolsOf`, it has that host's tools as well.
   */
  async laptop(user = "admin", { toolsOf } = {}) {
    const base = toolsOf
      ? this.envFor(user, { host: toolsOf })
      : { ...process.env, PATH: await pathWithoutCondor(this.dir) };
    return makeLaptop(
      this.dir,
      this.#hosts.filter(({ sshd }) => sshd),
      checkUser(user),
      base,
    );
  }

  /** What to spawn to run a program on a host: `[file, args, {env}]`. */
  command(program, args = [], { user = "admin", host, input } = {}) {
    const env = this.envFor(user, { host });
    return [runLauncher(this.#host(host), user), [program, ...args], { env, input }];
  }

  /** Runs a program on a host, and gives `{status, stdout, stderr}`. */
  async run(program, args, options) {
    return capture(...this.command(program, args, options));
  }

  /** The standard output of a program that must succeed. */
  async output(program, args, options) {
    return output(...this.command(program, args, options));
  }

  log(daemon, { host } = {}) {
    return readLog(this.#hostOf(daemon, host), daemon);
  }

  /** The master restarts a daemon that was killed, after some seconds; `stopDaemon` keeps it dead. */
  async signal(daemon, signal, { host } = {}) {
    const processes = this.#processes(daemon, host);
    if (processes.length === 0) throw new Error(`The ${daemon} is not running, so it cannot be sent ${signal}.`);
    for (const { pid } of processes) signalProcess(pid, signal);
  }

  async stopDaemon(daemon, { host } = {}) {
    await this.output("condor_off", ["-fast", "-daemon", daemon], asAdministrator(this.#hostOf(daemon, host)));
    await waitFor(`the ${daemon} to end`, () => this.#processes(daemon, host).length === 0);
  }

  /** Undoes `stopDaemon`, and waits until the collectors list every daemon of the lab again. */
  async startDaemon(daemon, { host } = {}) {
    await this.output("condor_on", ["-daemon", daemon], asAdministrator(this.#hostOf(daemon, host)));
    await waitFor(`the ${daemon} to start`, () => this.#processes(daemon, host).length > 0);
    await waitFor("every daemon to be listed", () => this.isComplete());
  }

  /** Whether each host's collector lists all its daemons. */
  async isComplete() {
    for (const host of this.#hosts) {
      const query = ["-any", "-constraint", `Machine == "${host.fqdn}"`, "-af", "MyType"];
      const types = (await this.run("condor_status", query, asAdministrator(host))).stdout.split("\n");
      const expected = ["master", ...host.daemons].flatMap((daemon) => AD_TYPES[daemon] ?? []);
      if (!expected.every((type) => types.includes(type))) return false;
    }
    return true;
  }

  isSecuredByLab(host) {
    return this.#host(host).secured;
  }

  async stop() {
    await tearDown(this.dir);
    await this.detach();
  }

  /** Lets the lab outlive this process. */
  async detach() {
    await this.#dismissWatchdog?.();
  }

  #processes(daemon, host) {
    return processesOf(this.#hostOf(daemon, host).dir).filter(({ program }) => program === `condor_${daemon}`);
  }

  #host(name) {
    if (name === undefined) return this.#hosts.find((host) => host.daemons.includes("schedd")) ?? this.#hosts[0];
    const found = this.#hosts.find((host) => host.name === name);
    if (found) return found;
    throw new Error(`The lab has no host "${name}". Choose from: ${this.#hosts.map((host) => host.name).join(", ")}.`);
  }

  #hostOf(daemon, name) {
    const candidates = name === undefined ? this.#hosts : [this.#host(name)];
    const found = candidates.find((host) => daemon === "master" || host.daemons.includes(daemon));
    if (found) return found;
    throw new Error(`No ${daemon} is declared on ${candidates.map((host) => host.name).join(", ")}.`);
  }
}

const AD_TYPES = {
  master: "DaemonMaster",
  collector: "Collector",
  negotiator: "Negotiator",
  schedd: "Scheduler",
  startd: "Machine",
};

const asAdministrator = ({ name, secured }) => ({ host: name, user: secured ? "admin" : ROOT.name });

function checkUser(name) {
  if (USER_NAMES.includes(name)) return name;
  throw new Error(`The lab has no user "${name}". Choose from: ${USER_NAMES.join(", ")}.`);
}
