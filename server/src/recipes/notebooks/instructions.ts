import { SLOT_MARK } from "../../pools/model/tag-names";
import type { Instruction } from "../recipe";
import { takesFromBatch } from "./guards";
import { ACCESS_POINTS, DEDICATED_NEGOTIATOR, EXECUTE_NODES, FOLDER_SUFFIX, MANAGER, REFUSAL } from "./names";
import type { NotebookOptions } from "./options";

const RECONFIGURE = "condor_reconfig";

const CHECK_PREEMPTION = {
  machine: MANAGER,
  purpose:
    "Check that the negotiator may preempt, or no borrower would yield. If this fails, use `--negotiator dedicated`.",
  commands: ["condor_config_val -subsystem NEGOTIATOR NEGOTIATOR_CONSIDER_PREEMPTION | grep -ix true"],
};

/** With the owner and mode of the first daemon's folder. */
function makeFolderBeside(knob: string): string[] {
  const folder = `"$first${FOLDER_SUFFIX}"`;
  return [
    `first=$(condor_config_val ${knob})`,
    `mkdir -p ${folder} && chown --reference="$first" ${folder} && chmod --reference="$first" ${folder}`,
  ];
}

export function notebookInstructions(options: NotebookOptions): Instruction[] {
  const spool = {
    machine: MANAGER,
    purpose: "As root, make the second negotiator's spool.",
    commands: makeFolderBeside("SPOOL"),
  };
  // The spool comes first: where the manager is an execute node too, its first reconfiguration starts that negotiator.
  const first = options.negotiator === "dedicated" ? [spool] : options.lend ? [CHECK_PREEMPTION] : [];
  return [...first, ...nodeInstructions(options), ...negotiatorInstructions(options)];
}

function nodeInstructions(options: NotebookOptions): Instruction[] {
  const step = (purpose: string, ...commands: string[]) => ({ machine: EXECUTE_NODES, purpose, commands });
  if (options.reserve === "whole-machines") {
    return [step("Have the startd read its new file. Running jobs go on to their end.", RECONFIGURE)];
  }
  const check = step(
    "Check that the file suits this machine. If this prints a reason, the file changes nothing here: stop, and remove it.",
    `if condor_config_val ${REFUSAL} 2>/dev/null; then false; fi`,
  );
  const startSecond = step(
    "As root, make the second startd's execute folder, and have the master start it. Running jobs go on.",
    ...makeFolderBeside("EXECUTE"),
    RECONFIGURE,
  );
  const restart = step(
    "Slots change only when their startd restarts. It takes no new job, and restarts when its running jobs have ended.",
    "condor_restart -peaceful -daemon startd",
  );
  return [
    check,
    ...(options.reserve === "second-startd" ? [startSecond] : []),
    ...(takesFromBatch(options) ? [restart] : []),
  ];
}

function negotiatorInstructions({ negotiator }: NotebookOptions): Instruction[] {
  if (negotiator === "unchanged") return [];
  const purpose =
    negotiator === "tuned"
      ? "Have the negotiator read its new file."
      : "Once a reserved slot is listed, have the master start the second negotiator. Notebooks then run on no other slot.";
  return [
    { machine: MANAGER, purpose, commands: [RECONFIGURE] },
    { machine: ACCESS_POINTS, purpose: "Have the schedd read its new file.", commands: [RECONFIGURE] },
  ];
}

export function notebookNotes(options: NotebookOptions): string[] {
  const { attribute, reserve, cores, memoryMiB, shrink, lend, negotiator, schedds, placeholders } = options;
  const notes = [
    `A notebook's submit file needs the line \`MY.${attribute} = true\`. Any user can write it. Your own START still applies.`,
    `\`condor_status -constraint ${SLOT_MARK}\` lists the reserved slots.`,
    takesFromBatch(options) &&
      "The machine's startd must restart. The file applies only where one partitionable slot has the whole machine.",
    reserve === "second-startd" &&
      !shrink &&
      `The first startd stays as it is, so each machine offers ${cores} cores and ${memoryMiB} MiB more than before. If it does not have them to spare, take them out of its own slots.`,
    reserve === "second-startd" && "A drain is of one startd. To empty such a machine, drain both.",
    lend && "A batch job that borrows is killed with no warning when a notebook needs the room, and starts again.",
    negotiator === "tuned" &&
      "A notebook still waits for the cycle under way. If cycles take more than a few seconds, use `--negotiator dedicated`.",
    negotiator === "dedicated" &&
      `The second negotiator is ${DEDICATED_NEGOTIATOR}@ and the manager's name. It keeps its own priorities, and counts quotas and concurrency limits apart. Without \`-name\`, \`condor_userprio\` may reach either: \`poolkeeper users\` shows both.`,
    negotiator === "dedicated" &&
      "Notebooks are matched only to reserved slots. Schedds may tell the second negotiator of a submission in place of the first, so batch jobs can wait for all of NEGOTIATOR_INTERVAL.",
    negotiator === "dedicated" &&
      schedds.length > 0 &&
      `Neither negotiator matches a notebook from any schedd but ${schedds.join(", ")}. Check the spelling against \`condor_status -schedd\`.`,
    placeholders && "Placeholders hold ordinary slots. `poolkeeper run` keeps them, and `poolkeeper now` uses them.",
  ];
  return notes.filter((note) => typeof note === "string");
}
