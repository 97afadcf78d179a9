import { sum } from "../../model/group";
import { describeMemory, figure } from "../../model/wording";
import type { Failures } from "../failing-nodes";
import type { Hold, Memory } from "../queue-figures";
import { jobsWhere } from "./links";
import { type Content, counted, type Link, percent, ratio } from "./panel";

export function holdsContent(holds: readonly Hold[]): Content {
  const total = sum(holds, ({ jobs }) => jobs);
  if (total === 0) return { summary: "No job is held." };
  return {
    summary: `${counted(total, "held job")}, for ${counted(holds.length, "reason")}.`,
    columns: ["Reason", "Jobs", "Users", "Code"],
    lines: holds.map((hold) => ({
      cells: [hold.reason, figure(hold.jobs), figure(hold.users), String(hold.code ?? "")],
      share: ratio(hold.jobs, total),
      link: holdLink(hold, holds),
    })),
  };
}

function holdLink({ code, reason }: Hold, all: readonly Hold[]): Link | undefined {
  if (code === null) return jobsWhere`JobStatus == 5 && HoldReasonCode =?= undefined`;
  if (all.filter((hold) => hold.code === code).length === 1)
    return jobsWhere`JobStatus == 5 && HoldReasonCode == ${code}`;
  // Dots in place of escapes, which old and new ClassAds read differently. A character may be several bytes.
  const pattern = reason.replace(/[^ -~]+|[^\w ,:;=@/'-]/g, (odd) => (/[ -~]/.test(odd) ? "." : ".*"));
  return jobsWhere`JobStatus == 5 && HoldReasonCode == ${code} && regexp(${`^${pattern}$`}, HoldReason)`;
}

export function memoryContent({
  jobs,
  requestedMiB,
  usedMiB,
  jobsOverRequest,
  unreportedJobs,
  users,
}: Memory): Content {
  const notes = [
    jobsOverRequest > 0 && `Using more than was asked for: ${counted(jobsOverRequest, "job")}.`,
    unreportedJobs > 0 && `Left out, with no use reported yet: ${counted(unreportedJobs, "job")}.`,
  ];
  if (jobs === 0) return { summary: "No running job has reported its memory.", notes };
  const share = percent(ratio(usedMiB, requestedMiB));
  return {
    summary: `Running jobs use ${share} of the ${describeMemory(requestedMiB)} that they ask for, at their peaks.`,
    columns: ["User", "Used", "Jobs", "Asked for", "Unused"],
    lines: users.map((user) => ({
      cells: [
        ...[user.name, percent(ratio(user.usedMiB, user.requestedMiB)), figure(user.jobs)],
        ...[describeMemory(user.requestedMiB), describeMemory(user.unusedMiB)],
      ],
      share: Math.min(1, ratio(user.usedMiB, user.requestedMiB)),
      link: jobsWhere`JobStatus == 2 && Owner == ${user.name}`,
    })),
    notes,
  };
}

export function failuresContent({ runs, failures, nodes }: Failures): Content {
  if (runs === 0) return { summary: "No job has ended on a machine lately, so there is nothing to judge by." };
  const verdict = nodes.length === 0 ? "No machine stands out." : `Standing out: ${counted(nodes.length, "machine")}.`;
  return {
    summary: `${verdict} In all, ${percent(ratio(failures, runs))} of ${counted(runs, "recent run")} failed.`,
    columns: ["Machine", "Failed", "Elsewhere", "Users", "Mostly"],
    lines: nodes.map((node) => ({
      cells: [
        ...[node.machine, `${figure(node.failures)} of ${figure(node.runs)}`, percent(node.rateElsewhere)],
        ...[figure(node.users), node.commonest],
      ],
      link: jobsWhere`splitSlotName(LastRemoteHost)[1] == ${node.machine}`,
    })),
  };
}
