import { ensureCondaPackage } from "./conda.mjs";
import { Unavailable } from "./unavailable.mjs";

/** The prefix of the HTCondor tools and Python bindings that the parsers are compared with. It has no daemons. */
export async function ensureReferenceTools() {
  if (process.platform !== "linux") throw new Unavailable("The reference HTCondor tools are used on Linux only.");
  return ensureCondaPackage("htcondor", "25.7.2");
}
