import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { Socket } from "node:net";
import { findProgram } from "../find-program";
import { ToolError } from "../tool-error";
import { loginFailure } from "./failures";

/** These outrank the user's configuration, which is written for interactive logins. */
const OPTIONS = [
  "StrictHostKeyChecking=yes",
  "UpdateHostKeys=no",
  "RequestTTY=no",
  "RemoteCommand=none",
  "PermitLocalCommand=no",
  "ClearAllForwardings=yes",
  "ForwardAgent=no",
  "ForwardX11=no",
  "ControlPersist=no",
  "ServerAliveInterval=15",
  "LogLevel=ERROR",
];

export interface Streams {
  readonly stdout: Buffer;
  readonly stderr: Buffer;
}

/**
 * One ssh process, with an `sh` at its far end that waits for a script. The login shell, which may be tcsh or fish,
 * sees only a fixed line. The far shell ends with its input, so it does not outlive this process, however that ends.
 */
export class FarShell {
  /** Parts what is ours from what banners and start-up files print. */
  readonly mark = randomUUID();
  /** Rejects, with the cause and the cure, if ssh ends first. */
  readonly ready: Promise<void>;
  /** All that was printed, once ssh has ended. */
  readonly ended: Promise<Streams>;
  private readonly ssh: ChildProcessWithoutNullStreams;

  /** `added` comes apart, since a copy of Windows' environment no longer finds "Path" under "PATH". */
  constructor(host: string, options: readonly string[], env: NodeJS.ProcessEnv, added: NodeJS.ProcessEnv) {
    const program = findProgram("ssh", env);
    if (program === undefined) {
      throw new ToolError("no-login", "ssh was not found. Install OpenSSH's client, or add it to PATH.");
    }
    const greeting = `exec /bin/sh -c 'echo ${this.mark} >&2; echo ${this.mark}; exec /bin/sh'`;
    const args = [...[...OPTIONS, ...options].flatMap((option) => ["-o", option]), "--", host, greeting];
    // Detached, it has no terminal to prompt on, and can be ended together with its jump hosts' processes.
    const ssh = spawn(program, args, {
      env: { ...env, ...added },
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    this.ssh = ssh;

    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    ssh.stdin.on("error", () => undefined);
    ssh.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
    ssh.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
    ssh.on("error", (error) => stderr.push(Buffer.from(error.message)));
    this.ended = new Promise((resolve) => {
      ssh.on("close", () => resolve({ stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr) }));
    });
    this.ready = new Promise((resolve, reject) => {
      const lookForMark = () => {
        if (!Buffer.concat(stdout).includes(`${this.mark}\n`)) return;
        ssh.stdout.off("data", lookForMark);
        resolve();
      };
      ssh.stdout.on("data", lookForMark);
      void this.ended.then((streams) => reject(loginFailure(host, streams.stderr.toString())));
    });
  }

  /** The input stays open: its end tells the far side to give up. */
  send(script: string): void {
    this.ssh.stdin.write(script);
  }

  /** Lets this process end while the shell waits. */
  unref(): void {
    const { stdin, stdout, stderr } = this.ssh;
    this.ssh.unref();
    for (const pipe of [stdin, stdout, stderr]) if (pipe instanceof Socket) pipe.unref();
  }

  close(): void {
    const { ssh } = this;
    if (ssh.pid !== undefined && ssh.exitCode === null && ssh.signalCode === null) {
      if (process.platform === "win32") ssh.kill();
      else endGroup(ssh.pid);
    }
    // A shared connection holds copies of these, and would keep them open.
    for (const stream of [ssh.stdin, ssh.stdout, ssh.stderr]) stream.destroy();
  }
}

function endGroup(leader: number): void {
  try {
    process.kill(-leader, "SIGKILL");
  } catch {
    // It has just ended by itself.
  }
}
