import { formatRelease, release } from "../../catalog/release";
import { toolsRelease } from "../../tools/condor-version";
import type { Queue } from "../own-jobs";

/** A running job's shadow, which judges its periodic_remove, sees an edit only with this option of condor_qedit. */
export const FORWARD = "-forward";
const SINCE = release(9, 7);

/** It is the tools that need the option. They are asked only beside an old schedd, which makes old tools likely. */
export async function whyNoForward(
  { access, schedd }: Pick<Queue, "access" | "schedd">,
  signal?: AbortSignal,
): Promise<string | undefined> {
  if ((schedd.release ?? SINCE) >= SINCE) return undefined;
  const tools = await access.runner.run(toolsRelease(), signal);
  if (tools === undefined || tools >= SINCE) return undefined;
  return `The pool's tools are of HTCondor ${formatRelease(tools)}, whose condor_qedit has no ${FORWARD}. Install those of 9.7 or later.`;
}
