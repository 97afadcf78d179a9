import { hasUnknown } from "../../../macro/unknown";
import { jobWith } from "../example";
import type { Job } from "../job";
import { aboutName, type Line, type SubmitRule } from "../subject";

/** A command, and the values that matter. Without them, any does. */
type Given = readonly [name: string, values?: RegExp];

interface Conflict {
  readonly one: Given;
  readonly other: Given;
  readonly cure: string;
  /** `condor_submit` goes on without the first. */
  readonly isIgnored?: boolean;
  /** A command that may settle it. */
  readonly unless?: string;
  /** The universes in which the two agree. */
  readonly butIn?: readonly string[];
}

const NO_TRANSFER: Given = ["should_transfer_files", /^(?:no|false)$/];
const TRANSFER = "Set should_transfer_files = YES, or delete this line.";

const CONFLICTS: readonly Conflict[] = [
  { one: ["transfer_input_files"], other: NO_TRANSFER, cure: TRANSFER },
  { one: ["transfer_output_files"], other: NO_TRANSFER, cure: TRANSFER },
  {
    one: ["container_image", /^(?!docker:\/\/|oras:\/\/|\/cvmfs)/],
    other: NO_TRANSFER,
    cure: "Set should_transfer_files = YES, or transfer_container = false if the machines have the image.",
    unless: "transfer_container",
  },
  { one: ["when_to_transfer_output", /^on_/], other: NO_TRANSFER, cure: TRANSFER },
  { one: ["transfer_executable", /^true$/], other: NO_TRANSFER, cure: TRANSFER, butIn: ["grid", "java"] },
  { one: ["deferral_time"], other: ["universe", /^scheduler$/], cure: "Set universe = local." },
  { one: ["transfer_output_remaps"], other: NO_TRANSFER, cure: TRANSFER, isIgnored: true },
  {
    one: ["when_to_transfer_output", /^on_exit_or_evict$/],
    other: ["should_transfer_files", /^if_needed$/],
    cure: "Set should_transfer_files = YES.",
  },
  { one: ["container_image"], other: ["docker_image"], cure: "Keep one of the two." },
  { one: ["container_image"], other: ["universe", /^docker$/], cure: "Set universe = container." },
  { one: ["concurrency_limits_expr"], other: ["concurrency_limits"], cure: "Keep one of the two." },
  { one: ["executable"], other: ["shell"], cure: "Keep one of the two.", isIgnored: true },
  ...["input", "output", "error"].map((name): Conflict => ({
    one: [name, /^(?!\/dev\/null$)/],
    other: ["universe", /^vm$/],
    cure: "A virtual machine has no standard streams, so delete this line.",
  })),
];

export const conflictingCommands: SubmitRule = {
  code: "conflicting-commands",
  severity: "error",
  title: "Commands that contradict each other",
  explanation:
    "One command asks for what another rules out, such as files to transfer with file transfer turned off. Where " +
    "`condor_submit` only ignores one of the two, this is a warning.",
  example: {
    wrong: jobWith("should_transfer_files = NO", "transfer_output_files = result"),
    right: jobWith("should_transfer_files = YES", "transfer_output_files = result"),
  },
  evidence:
    "src/condor_utils/submit_utils.cpp, SetTransferFiles, SetUniverse, SetConcurrencyLimits, SetJobDeferral and CheckStdFile",
  *check({ jobs }) {
    for (const job of jobs) {
      for (const { one, other, cure, isIgnored, unless, butIn } of CONFLICTS) {
        const [line, rival] = [lineFor(one, job), lineFor(other, job)];
        if (!line || !rival || (unless && job.has(unless))) continue;
        if (butIn && (job.universe === undefined || butIn.includes(job.universe))) continue;
        const { place } = rival.setting;
        const shown = other[1] ? `${rival.setting.name} = ${rival.value.text}` : rival.setting.name;
        yield aboutName(line, {
          message: `${line.setting.name} ${isIgnored ? "has no effect" : "cannot be used"} with ${shown}. ${cure}`,
          related: [{ place, message: shown }],
          atMost: isIgnored ? "warning" : undefined,
        });
      }
    }
  },
};

function lineFor([name, values]: Given, job: Job): Line | undefined {
  // A virtual machine's files are transferred whatever this says.
  if (name === "should_transfer_files" && job.universe === "vm") return undefined;
  const line = job.line(name);
  if (!line || hasUnknown(line.value.text)) return undefined;
  return !values || values.test(line.value.text.toLowerCase()) ? line : undefined;
}
