import path from "node:path";
import { Turns } from "../turns";
import type { FarShell } from "./far-shell";
import { logIn } from "./log-in";
import { makePrivateFolder, removePrivateFolder } from "./private-folder";
import { type Ask, Prompts } from "./prompts";
import { Shared } from "./waiting";

/** sshd allows 10 by default. One holds the connection open, and one that we ended may still be counted there. */
const SESSIONS_AT_ONCE = 8;
const IDLE_MINUTES = 30;

/** cmd.exe would interpret a prompt on its way to the askpass batch file, so the server may not word any. */
const UNSHARED_OPTIONS = ["ControlPath=none", "KbdInteractiveAuthentication=no"];

export interface ConnectionOptions {
  /** Without it, a login that needs a prompt fails. */
  readonly ask?: Ask;
  /** Whether one login serves all calls. By default it does, except on Windows, whose ssh cannot. */
  readonly shared?: boolean;
}

/** The way to one host. It is opened by the first call, and again by the first after it was lost. */
export class Connection {
  /** The names of the programs there. */
  readonly programs = new Shared<ReadonlySet<string>>();
  private readonly controlPath = new Shared<string>();
  private readonly sessions = new Turns(SESSIONS_AT_ONCE);
  private readonly logins = new Turns();
  private readonly prompts: Prompts;
  private readonly shared: boolean;
  private master: FarShell | undefined;
  private idle: NodeJS.Timeout | undefined;
  private inUse = 0;

  constructor(
    readonly host: string,
    private readonly env: NodeJS.ProcessEnv,
    { ask, shared = process.platform !== "win32" }: ConnectionOptions,
  ) {
    this.shared = shared;
    this.prompts = new Prompts(host, ask, !shared);
  }

  /** A shell for one script. The caller closes it. The host has `seconds` to answer. */
  async openShell(seconds: number, signal: AbortSignal): Promise<FarShell> {
    const leave = await this.sessions.enter(signal);
    this.inUse++;
    clearTimeout(this.idle);
    try {
      const shell = await (this.shared ? this.joinMaster(seconds, signal) : this.logInAlone(seconds, signal));
      void shell.ended.then(() => this.release(leave));
      return shell;
    } catch (error) {
      this.release(leave);
      throw error;
    }
  }

  /** The user wants a fresh look: a prompt that they declined may be put again, and a tool may have been installed. */
  forgetFailures(): void {
    this.prompts.allowAgain();
    this.programs.forget();
  }

  private release(leave: () => void): void {
    leave();
    if (--this.inUse === 0) this.idle = setTimeout(() => this.master?.close(), IDLE_MINUTES * 60_000).unref();
  }

  private async joinMaster(seconds: number, signal: AbortSignal): Promise<FarShell> {
    const socket = await this.controlPath.get((wanted) => this.startMaster(seconds, wanted), signal);
    const { host, env } = this;
    return logIn({ host, env, seconds, options: ["ControlMaster=no", `ControlPath=${socket}`] }, signal);
  }

  /** The master's shell is never given a script. It only ties the connection's life to ours. */
  private async startMaster(seconds: number, signal: AbortSignal): Promise<string> {
    const folder = makePrivateFolder(this.env);
    const socket = path.join(folder, "ssh");
    try {
      this.master = await this.logInAsking(["ControlMaster=yes", `ControlPath=${socket}`], seconds, signal);
    } catch (error) {
      removePrivateFolder(folder);
      throw error;
    }
    this.master.unref();
    void this.master.ended.then(() => {
      this.controlPath.forget();
      removePrivateFolder(folder);
    });
    return socket;
  }

  /** One at a time, so that the first answer serves the rest. */
  private logInAlone(seconds: number, signal: AbortSignal): Promise<FarShell> {
    return this.logins.run(() => this.logInAsking(UNSHARED_OPTIONS, seconds, signal), signal);
  }

  private logInAsking(options: readonly string[], seconds: number, signal: AbortSignal): Promise<FarShell> {
    const { host, env } = this;
    return this.prompts.during((answer) => logIn({ host, env, options, seconds, answer }, signal));
  }
}
