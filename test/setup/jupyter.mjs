import { ensureCondaPackage } from "./conda.mjs";

export const JUPYTER_VERSION = "2.21.1";

/** The prefix of an environment with a real Jupyter server. */
export function ensureJupyter() {
  return ensureCondaPackage("jupyter_server", JUPYTER_VERSION);
}
