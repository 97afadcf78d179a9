import { withoutPrefix } from "../../../catalog/knobs";
import { traceBack } from "../../rule";
import type { ConfigRule } from "../subject";
import { parsedTexts } from "./collect";
import { syntaxFault } from "./syntax-fault";

/** The knobs that a daemon exits over. Of any other, it logs a line at most, and goes on without the policy. */
const FATAL = new RegExp(
  `^(?:${[
    // The startd's.
    "START|RANK|IS_?OWNER|CPU_?BUSY|SLOT_?WEIGHT|CLAIM_WORKLIFE|MaxJobRetirementTime|MachineMaxVacateTime",
    "(?:SUSPEND|CONTINUE|PREEMPT|KILL|WANT_SUSPEND|WANT_VACATE)(?:_VANILLA)?|WANT_HOLD(?:_REASON|_SUBCODE)?",
    "PERIODIC_CHECKPOINT|RunBenchmarks|(?:START|EVICT)_BACKFILL|FetchWorkDelay|(?:UN)?HIBERNATE",
    // The negotiator's.
    "PREEMPTION_(?:REQUIREMENTS|RANK)|GROUP_SORT_EXPR",
    "NEGOTIATOR_(?:(?:PRE|POST)_JOB_RANK|(?:SLOT|SUBMITTER)_CONSTRAINT)",
    // The job router's.
    "JOB_ROUTER_SOURCE_JOB_CONSTRAINT",
  ].join("|")})$`,
  "i",
);

/** The manual gives some knobs, such as `DEFAULT_CONTAINER_IMAGE`, as plain text that may also be an expression. */
const LOCATION = /^(?:\/|\w+:\/\/)/;

export const expressionSyntax: ConfigRule = {
  code: "expression-syntax",
  severity: "error",
  title: "An expression that does not parse",
  explanation:
    "After its macros are expanded, this value is not a ClassAd expression. `condor_config_val` accepts it, but " +
    "the startd and the negotiator exit over their policies. For a knob that a daemon goes on without, such as " +
    "`SYSTEM_PERIODIC_HOLD`, this is a warning.",
  example: { wrong: "START = (KeyboardIdle > 900\n", right: "START = (KeyboardIdle > 900)\n" },
  *check(subject) {
    for (const parsed of subject.shared(parsedTexts)) {
      const fault = parsed.role === "knob" && syntaxFault(parsed);
      if (!fault) continue;
      const { name } = parsed.definition;
      const isFatal = FATAL.test(withoutPrefix(name));
      if (!isFatal && parsed.result === "string" && LOCATION.test(parsed.text.text)) continue;
      const atMost = isFatal ? parsed.atMost : "warning";
      yield traceBack(parsed.text, {
        ...fault,
        atMost,
        message: `${name} is not a valid expression. ${fault.message}`,
      });
    }
  },
};
