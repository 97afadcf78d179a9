import { SLOT_MARK } from "../../pools/model/tag-names";
import { configString } from "../quote";
import { DEDICATED_NEGOTIATOR, FOLDER_SUFFIX, heading } from "./names";
import type { NotebookOptions } from "./options";

export function tunedNegotiatorConfig(): string {
  return `${heading("Shortens the negotiator's pauses.")}

# A submission asks for a cycle, which by default waits until 20 seconds after the last.
NEGOTIATOR_CYCLE_DELAY = 1
NEGOTIATOR_MIN_INTERVAL = 1
# For when that request is lost, or comes before the submitter's ad.
NEGOTIATOR_INTERVAL = 5
`;
}

export function dedicatedNegotiatorConfig({ attribute, schedds, lend }: NotebookOptions): string {
  const own = `${DEDICATED_NEGOTIATOR}.`;
  const narrow = (knob: string, test: string) => `${knob} = ($(${knob}:true)) && ${test}`;
  const fromSchedds = `member(ScheddName, {${schedds.map(configString).join(", ")}})`;
  const constraints = [
    narrow("NEGOTIATOR_SLOT_CONSTRAINT", `${SLOT_MARK} =?= true`),
    narrow("NEGOTIATOR_JOB_CONSTRAINT", `${attribute} =?= true`),
    ...(schedds.length > 0 ? [narrow("NEGOTIATOR_SUBMITTER_CONSTRAINT", fromSchedds)] : []),
  ];
  const preemption = `
# It takes slots back from borrowers by their RANK, and never for a user's priority.
${own}NEGOTIATOR_CONSIDER_PREEMPTION = true
${own}PREEMPTION_REQUIREMENTS = false
`;
  const itsSlots = lend
    ? "# It sees the reserved slots too, to lend them."
    : narrow("NEGOTIATOR_SLOT_CONSTRAINT", `${SLOT_MARK} =!= true`);
  return `${heading("Adds a negotiator for the reserved slots.")}

${DEDICATED_NEGOTIATOR} = $(NEGOTIATOR)
${DEDICATED_NEGOTIATOR}_ARGS = -local-name ${DEDICATED_NEGOTIATOR}
DAEMON_LIST = $(DAEMON_LIST) ${DEDICATED_NEGOTIATOR}
${own}NEGOTIATOR_NAME = ${DEDICATED_NEGOTIATOR}
${own}NEGOTIATOR_LOG = $(LOG)/NotebookNegotiatorLog
${own}NEGOTIATOR_MATCH_LOG = $(LOG)/NotebookMatchLog
${own}NEGOTIATOR_ADDRESS_FILE = $(LOG)/.notebook_negotiator_address

# It keeps its own record of usage and priority factors.
${own}SPOOL = $(SPOOL)${FOLDER_SUFFIX}
${own}ACCOUNTANT_DATABASE_FILE = $(SPOOL)/Accountantnew.log

# A schedd tells only one negotiator of a submission, so this one does not wait to be told.
${own}NEGOTIATOR_INTERVAL = 1
${own}NEGOTIATOR_MIN_INTERVAL = 1
${own}NEGOTIATOR_CYCLE_DELAY = 1
${lend ? preemption : ""}
# Both negotiators build on the site's own constraints, so these lines must come before those of the pool's own.
${constraints.map((line) => own + line).join("\n")}

# The pool's own negotiator has all the rest.
${itsSlots}
${narrow("NEGOTIATOR_JOB_CONSTRAINT", `${attribute} =!= true`)}
`;
}

export function scheddConfig(): string {
  return `${heading("Has the schedd tell of a new job sooner.")}

# The negotiator knows of waiting jobs from the submitter's ad, which by default is sent at most every 5 seconds.
SCHEDD_MIN_INTERVAL = 1
`;
}
