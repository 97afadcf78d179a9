import { join } from "node:path";
import { ensureCondaPackage } from "./conda.mjs";

/** The path of pwsh, which runs the scripts that are meant for Windows. */
export async function ensurePowerShell() {
  return join(await ensureCondaPackage("powershell", "7.6.6"), "bin", "pwsh");
}
