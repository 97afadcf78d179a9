import { ensureCondaPackage } from "./conda.mjs";
import { Unavailable } from "./unavailable.mjs";

/** The prefix of the HTCondor tools and Python bindings that the parsers are compared with. It has no daemons. */
export async function ensureReferenceTools() {
  if (process.platform !== "linux") throw new Unavailable("The reference HTCondor tools are used on Linux only.");
  return ensureCondaPackage("htcondor", "25.7.2");
}

/** The prefix of the oldest condor_submit that conda-forge has. */
export async function ensureOldTools() {
  if (process.platform !== "linux") throw new Unavailable("The old HTCondor tools are used on Linux only.");
  return ensureCondaPackage("htcondor-utils", "10.1.0");
}
