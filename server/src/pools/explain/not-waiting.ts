import type { ClassAd } from "../../classad/ad";
import { duration } from "../../text/wording";
import { toJob } from "../model/job";
import type { Subject } from "./facts";
import { type CauseCode, type Finding, sentences } from "./finding";

/** For a job that is neither idle nor held. */
export function whyNotWaiting({ job, now }: Subject): Finding {
  const { state, slot } = toJob(job);
  const since = job.number("EnteredCurrentStatus");
  const where = slot === undefined ? "" : ` on ${slot}`;
  const finding = (cause: CauseCode, answer: string, more?: string): Finding => ({
    cause,
    certain: cause !== "cannot-tell",
    answer,
    evidence: sentences(since !== undefined && `That has been so for ${duration(Math.max(0, now - since))}.`, more),
    cures: [],
  });
  switch (state) {
    case "blocked":
      return finding("blocked", "It has a slot, and waits for its common input files to get there.");
    case "preparing":
      return finding("preparing", "Its schedd is preparing it, and offers it for matching afterwards.");
    case "running":
      return finding("running", `It is not waiting: it is running${where}.`);
    case "transferring":
      return finding("running", `It is not waiting: it has run${where}, and its output is being transferred.`);
    case "suspended":
      return finding("suspended", `It is suspended${where}, by the machine's policy or by condor_suspend.`);
    case "completed":
      return finding("completed", `It is not waiting: it has finished${describeExit(job)}.`);
    case "removed":
      return finding("removed", "It is not waiting: it was removed.", job.string("RemoveReason"));
    default:
      return finding("cannot-tell", "Cannot tell: its ad has no JobStatus that is known.");
  }
}

function describeExit(job: ClassAd): string {
  const [how, number] = job.boolean("ExitBySignal")
    ? ["killed by signal", job.number("ExitSignal")]
    : ["with exit code", job.number("ExitCode")];
  return number === undefined ? "" : `, ${how} ${number}`;
}
