/** How the job is treated in the queue: its status, retries, timing, and who is charged for it. */
import { asInteger } from "../../macro/numbers";
import { UserError } from "../../text/errors";
import { type Draft, listOf } from "./draft";
import { operand } from "./operand";

const NOTIFICATIONS = ["Never", "Always", "Complete", "Error", "Start"];
const TIMES = ["DeferralTime", "CronMinute", "CronHour", "CronDayOfMonth", "CronMonth", "CronDayOfWeek"];

export function setPolicy(job: Draft): void {
  job.set({ JobNotification: BigInt(NOTIFICATIONS.indexOf(job.choice("notification", NOTIFICATIONS) ?? "Never")) });
  job.set(
    job.flag("hold")
      ? { JobStatus: 5n, HoldReasonCode: 15n, HoldReason: "submitted on hold at user's request" }
      : { JobStatus: 1n },
  );
  setRetries(job);
  setAccounting(job);
  setConcurrencyLimits(job);
  if (job.has("SuccessCheckpointExitCode")) job.set({ WantFTOnCheckpoint: true });
  if (!isDeferred(job)) return;
  job.setExpression("DeferralWindow", job.text("cron_window") ?? job.text("deferral_window") ?? "0");
  job.setExpression("DeferralPrepTime", job.text("cron_prep_time") ?? job.text("deferral_prep_time") ?? "300");
}

export function isDeferred(job: Draft): boolean {
  return TIMES.some((attribute) => job.has(attribute));
}

function setRetries(job: Draft): void {
  const [retries, success, until] = [
    job.integer("max_retries"),
    job.integer("success_exit_code"),
    job.known("retry_until"),
  ];
  if (retries === undefined && success === undefined && until === undefined) return;
  job.set({
    JobMaxRetries: retries ?? 2n,
    JobSuccessExitCode: success,
    OnExitHold: job.has("OnExitHold") ? undefined : false,
  });
  const endings = [
    "NumJobCompletions > JobMaxRetries",
    `ExitCode =?= ${success === undefined ? 0 : "JobSuccessExitCode"}`,
  ];
  if (until !== undefined) {
    const code = asInteger(until, job.host);
    endings.push(code === undefined ? operand(job.parse(until, "retry_until"), "||") : `ExitCode =?= ${code}`);
  }
  const own = job.get("OnExitRemove");
  if (own) endings.push(operand(own, "||"));
  job.setExpression("OnExitRemove", endings.join(" || "));
}

function setAccounting(job: Draft): void {
  const nice = job.flag("nice_user");
  if (nice && !job.has("MaxJobRetirementTime")) job.set({ MaxJobRetirementTime: 0n });
  const group = job.text("accounting_group") ?? (nice ? "nice-user" : undefined);
  const named = job.text("accounting_group_user");
  if (group === undefined && named === undefined) return;
  const user = named ?? job.submitter.owner;
  const submitter = group === undefined ? user : `${group}.${user}`;
  if (/\s/.test(submitter))
    throw new UserError(`An accounting group or user cannot hold a space, as "${submitter}" does.`);
  job.set({ AcctGroup: group, AcctGroupUser: user, AccountingGroup: submitter });
}

function setConcurrencyLimits(job: Draft): void {
  const limits = job.text("concurrency_limits");
  if (limits === undefined) job.copyExpression("ConcurrencyLimits", "concurrency_limits_expr");
  else if (job.text("concurrency_limits_expr") !== undefined)
    throw new UserError("concurrency_limits and concurrency_limits_expr exclude each other. Remove one.");
  else job.set({ ConcurrencyLimits: listOf(limits.toLowerCase(), /[\s,]/).sort().join(",") });
}
