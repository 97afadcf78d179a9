import { findSubmitCommand, submitCommandsOf } from "../../../catalog/submit-commands";
import { replaceWith } from "../../../text/finding";
import { SpellingIndex } from "../../../text/spelling";
import { jobWith } from "../example";
import { aboutName, type Line, type Subject, type SubmitRule } from "../subject";
import { usedNames } from "./macros";

/** What people write from memory, or from another batch system, where the spelling is no guide. */
const MISREMEMBERED = new Map(
  Object.entries({
    logs: "log",
    eror: "error",
    ouput: "output",
    memory: "request_memory",
    cpus: "request_cpus",
    gpus: "request_gpus",
    disk: "request_disk",
    requestmem: "request_memory",
    requestram: "request_memory",
    requestcores: "request_cpus",
    transferinputs: "transfer_input_files",
    transferoutputs: "transfer_output_files",
  }),
);

const squeezed = (name: string) => name.toLowerCase().replace(/[_-]/g, "");

export const misspeltCommand: SubmitRule = {
  code: "misspelt-command",
  severity: "warning",
  title: "A name that is a slip away from a command",
  explanation:
    "`condor_submit` takes a name that it does not know for a macro of your own, so the job goes without the " +
    "setting. After `request_` it takes it for a custom resource, which no machine has.",
  example: { wrong: jobWith("request_memroy = 2048"), right: jobWith("request_memory = 2048") },
  *check(subject) {
    for (const [line, meant] of slips(subject)) {
      const { name } = line.setting;
      const effect = line.command ? "so the job does not get what it asks for" : "so this line has no effect";
      yield aboutName(line, {
        message: `${name} is not a submit command, ${effect}. Did you mean ${meant}?`,
        fix: replaceWith(meant),
      });
    }
  },
};

/** The command that each misspelt line was meant to give. */
function slips(subject: Subject): ReadonlyMap<Line, string> {
  const bySqueezed = new Map(submitCommandsOf(subject.description.release).map(({ name }) => [squeezed(name), name]));
  const spellings = new SpellingIndex(bySqueezed.keys());
  const found = new Map<Line, string>();
  for (const line of subject.lines) {
    const { name, attribute } = line.setting;
    const command = findSubmitCommand(name);
    if (attribute !== undefined || (command && !command.loose)) continue;
    if (subject.shared(usedNames).has(name.toLowerCase())) continue;
    const key = squeezed(name);
    const meant = MISREMEMBERED.get(key) ?? bySqueezed.get(spellings.nearMiss(key) ?? key);
    if (meant !== undefined) found.set(line, meant);
  }
  return found;
}
