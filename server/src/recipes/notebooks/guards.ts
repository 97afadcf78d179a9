/** The recipe cannot see a machine's slots, so its file looks at them as it is read. */
import { REFUSAL } from "./names";
import type { NotebookOptions } from "./options";

interface Guard {
  readonly knob: string;
  /** Lines that set what `harm` uses. */
  readonly prelude?: string;
  /** A ClassAd expression, once its macros are expanded. */
  readonly harm: string;
  readonly reason: string;
}

/** `body` applies only where it does no harm. An `error` statement would take down the machine's daemons instead. */
export function guarded(options: NotebookOptions, body: string): string {
  const guards = [typesInUse(options), ...(takesFromBatch(options) ? [ownLayout(), tooSmall(options)] : [])];
  const branches = guards.map(
    ({ knob, reason }, index) => `${index === 0 ? "if" : "elif"} $INT(${knob})\n  ${REFUSAL} = ${reason}`,
  );
  return `# On a machine that fails one of these tests, this file sets only ${REFUSAL}.
${guards.map(({ knob, prelude = "", harm }) => `${prelude}${knob} = ifThenElse(${harm}, 1, 0)`).join("\n")}

${branches.join("\n")}
else
${body.replace(/^(?=.)/gm, "  ")}
endif`;
}

/** Whether the slots of the machine's own startd change, which they do only when it restarts. */
export function takesFromBatch({ reserve, shrink }: NotebookOptions): boolean {
  return reserve === "same-startd" || (reserve === "second-startd" && shrink);
}

const slotsOf = (type: number) => `($(NUM_SLOTS_TYPE_${type}:0))`;

function typesInUse({ slotType }: NotebookOptions): Guard {
  return {
    knob: "NOTEBOOK_TYPE_IS_TAKEN",
    harm: `${slotsOf(slotType)} > 0`,
    reason: `This machine uses slot type ${slotType} already. Run the recipe with another --slot-type.`,
  };
}

/** Anything but one partitionable slot with all of the machine, whether by default or by `use feature`. */
function ownLayout(): Guard {
  const others = [2, 3, 4, 5, 6, 7, 8, 9, 10].map(slotsOf).join(" + ");
  // Only the start of the shares is compared, since a GPU's constraint further on may hold quotes.
  const isWhole = `"$SUBSTR(SLOT_TYPE_1,0,5)" == "100%" || "$SUBSTR(SLOT_TYPE_1,0,5)" == "auto"`;
  const isOneOfType1 = `${slotsOf(1)} == 1 && ($(SLOT_TYPE_1_PARTITIONABLE:false)) && (${isWhole})`;
  const isDefault = `${slotsOf(1)} == 0 && ($(NUM_SLOTS:1)) == 1 && ($(SLOT_TYPE_0_PARTITIONABLE:$(NOTEBOOK_DEFAULT_IS_PARTITIONABLE)))`;
  return {
    knob: "NOTEBOOK_LAYOUT_IS_CUSTOM",
    prelude: `# Before 23.0, a machine has a static slot for each core by default.
if version >= 23.0.0
  NOTEBOOK_DEFAULT_IS_PARTITIONABLE = true
else
  NOTEBOOK_DEFAULT_IS_PARTITIONABLE = false
endif
`,
    harm: `${others} > 0 || \\\n  !(${isOneOfType1} || \\\n    ${isDefault})`,
    reason: "This machine has a slot layout of its own. Run the recipe with --reserve second-startd --no-shrink.",
  };
}

function tooSmall({ cores, memoryMiB }: NotebookOptions): Guard {
  return {
    knob: "NOTEBOOK_NEEDS_IT_ALL",
    harm: `($(NUM_CPUS)) <= ${cores} || ($(MEMORY:$(DETECTED_MEMORY))) - ($(RESERVED_MEMORY:0)) <= ${memoryMiB}`,
    reason: "This machine would have no cores or no memory left. Reserve less, or use --reserve whole-machines.",
  };
}
