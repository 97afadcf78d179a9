import { join } from "node:path";

/** `[program, args, options]` for HTCondor's own analysis of two files. It contacts nothing. */
export function betterAnalyze(prefix, job, slots) {
  const args = ["-better-analyze", "-jobads", job, "-slotads", slots];
  return [join(prefix, "bin/condor_q"), args, { env: { CONDOR_CONFIG: "ONLY_ENV" } }];
}

/** The counts in its report, under our names. */
export function countsIn(report) {
  const number = (pattern) => Number(pattern.exec(report)?.[1] ?? 0);
  const slots = number(/Of (\d+) slots on/);
  const rejectedByJob = number(/(\d+) slots are rejected by your job/);
  const rejectedBySlot = number(/(\d+) slots reject your job/);
  const fitsNow = number(/(\d+) slots match and are willing/);
  return { slots, rejectedByJob, rejectedBySlot, matching: slots - rejectedByJob - rejectedBySlot, fitsNow };
}
