import { decodeUtf8 } from "../../../text/bytes";
import type { ToolCall } from "../../../tools/call";
import { lastWords, ToolError } from "../../../tools/tool-error";
import script from "./build.sh";
import { KEYRING } from "./machine";
import { type ImageOrder, mirrorFault } from "./order";
import { CLOUD_INIT, PACKAGES, SUITE } from "./packages";

/** The stage dies with this process, and takes its own mounts and processes along. */
const CONFINED = ["--pdeathsig", "KILL", "unshare", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"];

export interface Stage {
  /** "Installing Debian" */
  readonly title: string;
  readonly call: ToolCall<void>;
}

/** They work in `folder`, and the last writes `result`. An empty `mirror` is debootstrap's own. */
export function stagesOf(order: ImageOrder, mirror: string, folder: string, result: string): Stage[] {
  const stage = (title: string, words: readonly string[], cure: string): Stage => ({
    title,
    call: {
      program: "setpriv",
      args: [...CONFINED, "sh", "-c", script, "build", ...words],
      folder,
      effect: "changes",
      peer: `the stage "${title}"`,
      parse: () => undefined,
      parseFailure({ stderr }) {
        throw new ToolError("failed", `${title} failed. ${commonCure(stderr) ?? cure}\n${lastWords(stderr)}`);
      },
    },
  });
  const packages = [...PACKAGES, ...(order.cloudInit ? CLOUD_INIT : []), ...order.packages];
  return [
    stage(
      "Installing Debian's base system",
      ["base", SUITE, mirror, KEYRING],
      `Check that ${mirror || "the mirror"} answers, and that debootstrap and debian-archive-keyring know ${SUITE}.`,
    ),
    stage(
      "Installing the kernel and HTCondor",
      ["packages", ...packages],
      "Check the packages' names, and the mirror.",
    ),
    stage(
      "Setting up the guest",
      ["configure", order.cloudInit ? "cloud_init" : "seed_unit"],
      "Try it without --package.",
    ),
    stage("Making the disk", ["disk", String(order.sizeMiB)], "If the packages do not fit, give a larger --size."),
    stage("Compressing the disk", ["compress", result], "It takes qemu-img 5.1 or later, with zstd."),
  ];
}

function commonCure(words: string): string | undefined {
  if (words.includes("No space left on device")) return "A disk is full. Make room, or set TMPDIR to another folder.";
  if (words.includes("noexec or nodev")) return "Set TMPDIR to a folder that is mounted without noexec and nodev.";
  if (words.startsWith("unshare:")) return "It needs namespaces, which a container has only if it is privileged.";
  return undefined;
}

/** The Debian mirror in this machine's apt settings, or "" if there is none that an image could hold. */
export const aptMirror: ToolCall<string> = {
  program: "apt-get",
  args: ["indextargets", "--format", "$(REPO_URI)", "Label: Debian"],
  effect: "reads",
  peer: "apt",
  parse: (output) =>
    decodeUtf8(output)
      .split("\n")
      .find((address) => !mirrorFault(address)) ?? "",
  parseFailure: () => "",
};
