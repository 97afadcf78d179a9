import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { ToolError } from "../tool-error";

/** A socket's path may have 104 bytes, of which ssh takes 17 for itself. It also expands "%" and splits at spaces. */
const FIT_FOR_SOCKETS = /^\/[\w./-]{0,50}$/;

const inUse = new Set<string>();

/** A folder that only this user can enter. It goes when the process ends, if not before. */
export function makePrivateFolder(env: NodeJS.ProcessEnv): string {
  const places =
    process.platform === "win32"
      ? [tmpdir()]
      : [env.XDG_RUNTIME_DIR ?? "", env.TMPDIR ?? "", "/tmp"].filter((place) => FIT_FOR_SOCKETS.test(place));
  for (const place of places) {
    try {
      const folder = mkdtempSync(path.join(place, "poolkeeper-"));
      if (inUse.size === 0) process.on("exit", removeAll);
      inUse.add(folder);
      return folder;
    } catch {
      // After su or a logout, the variables name folders that are another's, or gone.
    }
  }
  throw new ToolError("no-login", `Cannot make a folder for ssh in ${places.join(" or ")}. Check its permissions.`);
}

export function removePrivateFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  inUse.delete(folder);
  if (inUse.size === 0) process.off("exit", removeAll);
}

function removeAll(): void {
  inUse.forEach(removePrivateFolder);
}
