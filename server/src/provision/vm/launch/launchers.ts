/** The scripts that run QEMU as an ordinary job. */
import type { Vm } from "../../../pools/settings/vm";
import powerShell from "./scripts/launch.ps1";
import sh from "./scripts/launch.sh";

export interface LauncherFile {
  readonly name: string;
  readonly text: string;
  readonly executable: boolean;
}

/** A waiting job reads its launcher only when it starts, so one that takes other arguments needs a new number. */
export const LAUNCHERS: Readonly<Record<Vm["platform"], LauncherFile>> = {
  linux: { name: "launch-1.sh", text: sh, executable: true },
  windows: { name: "launch-1.ps1", text: powerShell, executable: false },
};

/** What must be in the folder that `vmSubmitText` is given. */
export function launcherFiles({ launcher, platform }: Vm): LauncherFile[] {
  return launcher === "qemu" ? [LAUNCHERS[platform]] : [];
}
