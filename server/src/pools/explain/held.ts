import { explainHold } from "../../catalog/holds";
import { count, duration } from "../../text/wording";
import { redact } from "../snapshot/secrets";
import type { Subject } from "./facts";
import { type Finding, sentences } from "./finding";
import { textOf } from "./values";

export function whyHeld({ job, now }: Subject): Finding {
  const [code, subcode] = [job.number("HoldReasonCode") ?? 0, job.number("HoldReasonSubCode") ?? 0];
  const { meaning, detail, cure, attributes } = explainHold(code, subcode);
  const [reason, since, holds] = [job.string("HoldReason"), job.number("EnteredCurrentStatus"), job.number("NumHolds")];
  const release = textOf(job, "PeriodicRelease") ?? "false";
  return {
    cause: "held",
    certain: true,
    answer: `It is held. ${meaning}${detail === undefined ? "" : `: ${detail}`}.`,
    // An explanation gets pasted into tickets.
    evidence: sentences(
      reason && `HTCondor's words: ${reason}`,
      `The hold code is ${code}, and the subcode ${subcode}.`,
      ...attributes.map((name) => job.lookup(name) && `${name} = ${textOf(job, name) ?? ""}`),
      since !== undefined && `It has been held for ${duration(Math.max(0, now - since))}.`,
      holds !== undefined && holds > 1 && `It has been held ${count(holds, "time")}.`,
      release !== "false" && `It releases itself when this is true: ${release}`,
    ).map(redact),
    cures: [cure],
  };
}
