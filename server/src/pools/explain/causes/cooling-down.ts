import { duration } from "../../../text/wording";
import { sentences } from "../finding";
import type { Cause } from "../situation";

export const coolingDown: Cause = ({ job, now }) => {
  const end = job.number("JobCoolDownExpiration");
  if (end === undefined || end < now) return undefined;
  const reason = job.string("VacateReason");
  return {
    cause: "cooling-down",
    certain: true,
    answer: `Its last run was cut short, and the schedd keeps it back for another ${duration(end - now)}.`,
    evidence: sentences(`JobCoolDownExpiration is ${end}.`, reason && `It left its slot because: ${reason}`),
    cures: ["Wait. The schedd's SYSTEM_ON_VACATE_COOL_DOWN sets how long."],
  };
};
