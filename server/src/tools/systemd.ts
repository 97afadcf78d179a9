/** The user's own systemd, on the host where the tools run. */
import { decodeUtf8 } from "../text/bytes";
import type { ToolCall } from "./call";
import { onHost } from "./host-files";
import { firstWords, ToolError } from "./tool-error";

/** After su or sudo, and under an sshd without PAM, the variable that leads to the user's manager is not set. */
const SYSTEMCTL = 'XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-/run/user/$(id -u)} exec systemctl --user "$@"';

export function systemctl(host: string, args: readonly string[]) {
  return { ...onHost(host, `run systemctl --user ${args.join(" ")}`, SYSTEMCTL, args), patience: 3 };
}

/** "active", "activating", "failed" or "inactive"; or "unreachable" where the user's systemd is not running. */
export function unitActivity(host: string, unit: string): ToolCall<string> {
  const call = systemctl(host, ["show", "--property=ActiveState", "--value", unit]);
  return {
    ...call,
    effect: "reads",
    parse: (output) => decodeUtf8(output).trim(),
    parseFailure: (exit) => (typeof exit.status === "number" ? "unreachable" : call.parseFailure(exit)),
  };
}

/** Makes the user's units start at boot and outlast the last login. It asks for no right if that is so already. */
export function enableLinger(host: string, user: string): ToolCall<void> {
  const script = 'test -e "/var/lib/systemd/linger/$1" || loginctl --no-ask-password enable-linger "$1"';
  return {
    ...onHost(host, `enable lingering for ${user}`, script, [user]),
    parseFailure({ stderr }) {
      const cure = `Have root run "loginctl enable-linger ${user}" there, or install the controller as a job.`;
      throw new ToolError(
        "denied",
        `${user}'s units would not outlast a logout on ${host}. ${cure}\n${firstWords(stderr)}`,
      );
    },
  };
}
