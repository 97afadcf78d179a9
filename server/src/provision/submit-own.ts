import type { Step } from "../pools/actions/action";
import { MARK, newMark, readBackSubmission } from "../pools/actions/jobs/submission-mark";
import { submitterAt } from "../pools/actions/jobs/submit";
import { UserError } from "../text/errors";
import type { ToolCall } from "../tools/call";
import { submitJobs } from "../tools/condor-submit";
import { ToolError } from "../tools/tool-error";
import type { Queue } from "./own-jobs";
import { dutyName } from "./tags";

/** For the `tools` of an action that submits. */
export const SUBMIT_TOOLS = ["condor_submit", "condor_q", "condor_ping"];

export interface OwnSubmission {
  /** What the plan and the outcome call it: "2 pilots". */
  readonly target: string;
  /** It holds `tagLines`. No file is spooled, so its paths are the access point's. */
  readonly text: string;
  readonly consequences?: readonly string[];
}

/** Jobs of any other owner would never be counted, and so would be submitted again and again. */
export async function checkIdentity({ access, schedd, tag }: Queue, signal?: AbortSignal): Promise<void> {
  const identity = await submitterAt(access, schedd.name, signal);
  if (identity?.replace(/@[^@]*$/, "") === tag.account) return;
  throw new UserError(
    `The jobs of ${dutyName(tag)} must be ${tag.account}'s, but ${schedd.name} takes you for ${identity ?? "nobody"}. ` +
      `Run this as ${tag.account}, or give the pool an "ssh" that logs in as ${tag.account}.`,
  );
}

/** A step that submits the text. It rejects unless the schedd takes us for the tag's account. */
export async function submitOwn(queue: Queue, submission: OwnSubmission, signal?: AbortSignal): Promise<Step> {
  await checkIdentity(queue, signal);
  const step = submitStep(queue, submission);
  const where = `The jobs go to the schedd ${queue.schedd.name}, as ${queue.tag.account}.`;
  return { ...step, consequences: [...step.consequences, where] };
}

/** The same, as whoever the schedd takes us for. */
export function submitStep({ access, schedd }: Pick<Queue, "access" | "schedd">, submission: OwnSubmission): Step {
  const { target, consequences = [] } = submission;
  const text = Buffer.from(submission.text);
  const mark = newMark(text);
  const macros = { [`MY.${MARK}`]: `"${mark}"` };
  // The job starts in the folder that it was submitted from, and every host has this one.
  const call = submitJobs({ ...access, schedd: schedd.name, target, text, folder: "/", spool: false, macros });
  return {
    targets: [target],
    consequences,
    calls: [call],
    readBack: async (_targets, signal) =>
      new Map([[target, await readBackSubmission(access, schedd.name, `The batch of ${target}`, mark, signal)]]),
  };
}

/** For a submission that later commands depend on: a refusal rejects, and so ends the step. */
export function orFail(call: ToolCall<unknown>, onRefusal?: () => void): ToolCall<void> {
  return {
    ...call,
    parse: () => undefined,
    parseFailure(exit) {
      const refusals = call.parseFailure?.(exit);
      if (!(refusals instanceof Map)) return;
      onRefusal?.();
      throw new ToolError("failed", [...refusals.values()].join(" "));
    },
  };
}
