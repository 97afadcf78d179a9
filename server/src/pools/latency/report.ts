import { showBytes } from "../../text/bytes";
import { count, duration } from "../../text/wording";
import { list, wrap } from "../explain/report";
import type { Diagnosis, Influence, Measurement, SpanName, Stage, StageName, Verdict } from "./model";
import { SPANS } from "./timeline";

const SPAN_LABELS: Record<SpanName, string> = {
  total: "Submission to execution",
  queue: "  In the queue, until the shadow",
  match: "    until the match",
  refused: "    until the last refusal",
  throttle: "    from the claim to the shadow",
  start: "  From the shadow to execution",
  "transfer-queue": "    in the transfer queue",
  transfer: "    sending input",
  setup: "    the rest",
};

const STAGE_TITLES: Record<StageName, string> = {
  advertise: "To the submitter's ad",
  cycle: "To the negotiation cycle",
  room: "To a slot with room",
  claim: "To the claim and its shadow",
  start: "To the start",
};

const FACTORS: Record<Influence["factor"], string> = {
  "user-priority": "User priority",
  "job-priority": "Job priority",
  "machine-rank": "The machine's RANK",
  "pre-job-rank": "NEGOTIATOR_PRE_JOB_RANK",
  "job-rank": "The job's rank",
  "post-job-rank": "NEGOTIATOR_POST_JOB_RANK",
};

const EFFECTS: Record<Influence["decides"], string> = {
  when: "yes",
  where: "only for where",
  nothing: "no",
  unknown: "unknown",
};

/** Plain text, for the terminal and the editor: the answer and its cure, and then the whole account. */
export function describeDiagnosis(diagnosis: Diagnosis): string {
  const { job, evidence, cures, stages, influences, also, unchecked } = diagnosis;
  const whose = diagnosis.class ? `Jobs with ${diagnosis.class.constraint}` : `Job ${job}`;
  const sections = [
    wrap(`${whose}: ${headline(diagnosis)}`),
    list("Evidence:", evidence),
    list("What to do:", cures),
    ...also.map((each) => list(`Also in the way now: ${headline(each)}`, [...each.evidence, ...each.cures])),
    measurements(diagnosis),
    ...stages.map((stage, index) => describeStage(stage, index + 1, diagnosis)),
    list(
      "Do priority and rank matter on these slots now?",
      influences.map(({ factor, decides, why }) => `${FACTORS[factor]}: ${EFFECTS[decides]}. ${why}`),
    ),
    list("Not checked:", unchecked),
    wrap(footer(diagnosis)),
  ];
  return showBytes(sections.filter((section) => section !== "").join("\n\n"));
}

function headline({ certain, stage, answer }: Verdict): string {
  return certain || stage === undefined ? answer : `${answer} (Likely, not proven.)`;
}

function measurements({ measured, waiting, class: ofClass }: Diagnosis): string {
  const layOut = (label: string, cells: readonly string[], last = "") =>
    `${label.padEnd(36)}${cells.map((cell) => cell.padStart(11)).join("")}  ${last}`.trimEnd();
  const row = (label: string, measurement: Measurement | undefined) => {
    if (!measurement) return [];
    const { jobs, median, worst, worstJob } = measurement;
    const cells = ofClass ? [String(jobs), duration(median), duration(worst)] : [duration(median)];
    return layOut(`  ${label}`, cells, ofClass && worstJob.replace(/\s+/g, " "));
  };
  const rows = [
    ...SPANS.flatMap((span) => row(SPAN_LABELS[span], measured[span])),
    row("Still waiting, so far", waiting),
  ].flat();
  return rows.length === 0 ? "" : [layOut("Measured:", ofClass ? ["jobs", "median", "worst"] : []), ...rows].join("\n");
}

function describeStage(
  { stage, seconds, atMost, knobs, notes, cures }: Stage,
  number: number,
  whole: Diagnosis,
): string {
  const bound = atMost === undefined ? "not seen" : `up to ${duration(atMost)}, by the knobs`;
  const length = seconds === undefined ? bound : `${duration(seconds)}, ${whole.class ? "the median" : "measured"}`;
  const values = Object.entries(knobs).map(([name, value]) => `${name} = ${value}`);
  const title = `${number}. ${STAGE_TITLES[stage]}: ${length}${stage === whole.stage ? " <==" : ""}`;
  return list(title, [...notes, ...values, ...cures.filter((cure) => !whole.cures.includes(cure))]);
}

function footer({ pool, schedd, job, state, recordedAt, class: ofClass }: Diagnosis): string {
  const where = `on ${schedd}, in the pool ${pool}${recordedAt === undefined ? "" : `, as recorded at ${recordedAt}`}`;
  if (!ofClass) return `The job is ${state}, ${where}.`;
  return `${count(ofClass.jobs, "job")}, with ${ofClass.started} started. The knobs and slots are those of job ${job} ${where}.`;
}
