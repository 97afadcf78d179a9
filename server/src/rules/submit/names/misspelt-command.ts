import { findSubmitCommand, submitCommandsOf } from "../../../catalog/submit-commands";
import { replaceWith } from "../../../text/finding";
import { SpellingIndex } from "../../../text/spelling";
import { jobWith } from "../example";
import { aboutName, type SubmitRule } from "../subject";
import { usedNames } from "./macros";

/** What people write from memory, or from another batch system, where the spelling is no guide. */
const MISREMEMBERED: Readonly<Record<string, string>> = {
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
  transferfiles: "should_transfer_files",
  transferinputs: "transfer_input_files",
  transferoutputs: "transfer_output_files",
};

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
    const commands = submitCommandsOf(subject.description.release).filter(({ name }) => !name.includes("<"));
    const bySqueezed = new Map(commands.map(({ name }) => [squeezed(name), name]));
    const spellings = new SpellingIndex(bySqueezed.keys());
    for (const line of subject.lines) {
      const { name, attribute } = line.setting;
      const command = findSubmitCommand(name);
      if (attribute !== undefined || (command && !command.loose)) continue;
      if (subject.shared(usedNames).has(name.toLowerCase())) continue;
      const key = squeezed(name);
      const remembered = Object.hasOwn(MISREMEMBERED, key) ? MISREMEMBERED[key] : undefined;
      const meant = remembered ?? bySqueezed.get(spellings.nearMiss(key) ?? key);
      if (meant === undefined) continue;
      const effect = /^request_/i.test(name)
        ? "so the job does not get what it asks for"
        : "so this line has no effect";
      yield aboutName(line, {
        message: `${name} is not a submit command, ${effect}. Did you mean ${meant}?`,
        fix: replaceWith(meant),
      });
    }
  },
};
