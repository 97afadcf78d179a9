import { accessSync, constants, statSync } from "node:fs";
import path from "node:path";

/** Debian and Red Hat keep the admin tools here, off an ordinary user's PATH. */
export const ADMIN_FOLDER = "/usr/sbin";

export function findProgram(program: string, env: NodeJS.ProcessEnv): string | undefined {
  if (path.isAbsolute(program)) return isExecutableFile(program) ? program : undefined;
  const file = process.platform === "win32" ? `${program}.exe` : program;
  // A relative entry would let the current folder, perhaps a cloned repository, choose what runs.
  const folders = (env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return [...folders, ADMIN_FOLDER].map((folder) => path.join(folder, file)).find(isExecutableFile);
}

function isExecutableFile(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
