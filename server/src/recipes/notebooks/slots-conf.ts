import { SLOT_MARK } from "../../pools/model/tag-names";
import { configText } from "../quote";
import { guarded } from "./guards";
import { FOLDER_SUFFIX, heading, SECOND_STARTD } from "./names";
import type { NotebookOptions } from "./options";

/** The default of MAX_SLOT_TYPES. */
const SLOT_TYPES = 10;

const upTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1);

export function slotsConfig(options: NotebookOptions): string {
  const body = { "same-startd": sameStartd, "second-startd": secondStartd, "whole-machines": wholeMachine };
  return `${heading(`Reserves slots for jobs in which ${options.attribute} is true.`)}

${body[options.reserve](options)}
`;
}

function wholeMachine({ attribute }: NotebookOptions): string {
  const narrow = (knob: string) => `${knob} = ($(${knob})) && TARGET.${attribute} =?= true`;
  const ownStarts = upTo(SLOT_TYPES).map((type) => `SLOT_TYPE_${type}_START`);
  return `${narrow("START")}
${SLOT_MARK} = true
STARTD_ATTRS = $(STARTD_ATTRS) ${SLOT_MARK}

# A slot type's own START takes the place of the machine's.
${ownStarts.map((knob) => `if defined ${knob}\n  ${narrow(knob)}\nendif`).join("\n")}`;
}

function sameStartd(options: NotebookOptions): string {
  return guarded(
    options,
    `# The slot that was the whole machine keeps the rest of it.
SLOT_TYPE_1 = auto
SLOT_TYPE_1_PARTITIONABLE = true
NUM_SLOTS_TYPE_1 = 1

${reservedSlots(options, "", "$(SLOT_TYPE_1_START:$(START))")}`,
  );
}

function secondStartd(options: NotebookOptions): string {
  const { cores, memoryMiB, shrink } = options;
  const own = `${SECOND_STARTD}.`;
  const others = upTo(SLOT_TYPES).filter((type) => type !== options.slotType);
  const shrinking = `

# The first startd gives up as much.
NUM_CPUS = ($(NUM_CPUS)) - ${cores}
MEMORY = ($(MEMORY:$(DETECTED_MEMORY))) - ${memoryMiB}`;
  return guarded(
    options,
    `${SECOND_STARTD} = $(STARTD)
${SECOND_STARTD}_ARGS = -local-name ${SECOND_STARTD}
DAEMON_LIST = $(DAEMON_LIST) ${SECOND_STARTD}
${own}STARTD_NAME = ${SECOND_STARTD}
# Starters' logs and slot users go by the slot's name, without the startd's.
${own}STARTD_RESOURCE_PREFIX = notebook
${own}STARTD_LOG = $(LOG)/NotebookStartLog
${own}STARTD_ADDRESS_FILE = $(LOG)/.notebook_startd_address
${own}STARTD_CLAIM_ID_FILE = $(LOG)/.notebook_startd_claim_id
${own}STARTD_HISTORY = $(LOG)/notebook_startd_history

# A startd empties its execute folders as it starts, so it must share none.
${own}EXECUTE = $(EXECUTE)${FOLDER_SUFFIX}
${upTo(slotCount(options))
  .map((slot) => `${own}SLOT${slot}_EXECUTE = $(EXECUTE)`)
  .join("\n")}

${own}NUM_CPUS = ${cores}
${own}MEMORY = ${memoryMiB}
${own}RESERVED_MEMORY = 0
${others.map((type) => `${own}NUM_SLOTS_TYPE_${type} = 0`).join("\n")}

${reservedSlots(options, own, "$(START)")}${shrink ? shrinking : ""}`,
  );
}

const slotCount = ({ lend, cores, slotCores }: NotebookOptions) => (lend ? cores / slotCores : 1);

/** `prefix` confines the slots to one startd, which would not find their other knobs under it. `start` is the site's. */
function reservedSlots(options: NotebookOptions, prefix: string, start: string): string {
  const { attribute, slotType, cores, memoryMiB, diskPercent, lend, lendTo } = options;
  const [type, slots, isNotebook] = [`SLOT_TYPE_${slotType}`, slotCount(options), `TARGET.${attribute} =?= true`];
  const shares = `cpus=${cores / slots}, memory=${Math.floor(memoryMiB / slots)}, disk=${diskPercent}/${100 * slots}`;
  const layout = `# What is reserved. It has 0% of whatever is not named, such as GPUs.
${type} = ${shares}, 0%
${type}_PARTITIONABLE = ${!lend}
${prefix}NUM_SLOTS_TYPE_${slotType} = ${slots}
${type}_${SLOT_MARK} = true
${SLOT_MARK} = false
STARTD_ATTRS = $(STARTD_ATTRS) ${SLOT_MARK}`;
  if (!lend) return `${layout}\n${type}_START = (${start}) && ${isNotebook}`;

  // Not a backfill slot: in 23.9.6, one whose jobs have yielded refuses all others until the next reconfiguration.
  const borrowers = lendTo === undefined ? "" : ` && (${configText(lendTo)})`;
  return `${layout}

# Placeholders, pilots and VM guests must last, so they do not borrow.
${type}_START = (${start}) && (${isNotebook} || TARGET.PoolkeeperKind =?= undefined${borrowers})

# A notebook outranks a borrower, which gets no time to retire or to shut down.
${type}_RANK = ${isNotebook}
${type}_MAXJOBRETIREMENTTIME = ifThenElse(${isNotebook}, $(MAXJOBRETIREMENTTIME:0), 0)
${type}_WANT_VACATE = ${isNotebook} && ($(WANT_VACATE:true))`;
}
