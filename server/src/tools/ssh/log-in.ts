import { Deadline } from "../deadline";
import { ToolError } from "../tool-error";
import { serveAskpass } from "./askpass";
import { unknownHostKey } from "./failures";
import { FarShell } from "./far-shell";
import { unlessAborted } from "./waiting";

/** A jump host does not inherit our options, so its ssh may still ask. */
const HOST_KEY_QUESTION = /\(yes\/no|type 'yes'/;

interface Attempt {
  readonly host: string;
  readonly env: NodeJS.ProcessEnv;
  readonly options: readonly string[];
  /** For the host. The user may take any time. */
  readonly seconds: number;
  /** Rejects to give the login up. Without it, ssh may ask nothing. */
  readonly answer?: (prompt: string, signal: AbortSignal) => Promise<string>;
}

/** A shell on the host that is ready for a script. If this rejects, nothing was run there. */
export async function logIn({ host, env, options, seconds, answer }: Attempt, signal: AbortSignal): Promise<FarShell> {
  const stop = new AbortController();
  const deadline = new Deadline(seconds, () => {
    const cure = "Check that it is up, and whether you need a VPN or a jump host.";
    stop.abort(new ToolError("no-login", `ssh got no answer from ${host} within ${seconds} s. ${cure}`));
  });
  const relay = async (prompt: string) => {
    try {
      if (HOST_KEY_QUESTION.test(prompt)) throw new ToolError("no-login", unknownHostKey(host));
      return answer && (await deadline.restartAfter(answer(prompt, stop.signal)));
    } catch (error) {
      stop.abort(error);
      return undefined;
    }
  };

  let askpass, shell;
  try {
    askpass = answer && (await serveAskpass(env, relay));
    shell = askpass
      ? new FarShell(host, options, env, askpass.env)
      : new FarShell(host, [...options, "BatchMode=yes"], env, { SSH_ASKPASS_REQUIRE: "never" });
    await unlessAborted(unlessAborted(shell.ready, stop.signal), signal);
    return shell;
  } catch (error) {
    shell?.close();
    throw error;
  } finally {
    deadline.end();
    stop.abort();
    askpass?.close();
  }
}
