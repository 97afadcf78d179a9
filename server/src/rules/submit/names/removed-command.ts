import { formatRelease, OLDEST } from "../../../catalog/release";
import { findSubmitCommand } from "../../../catalog/submit-commands";
import { replaceWith } from "../../../text/finding";
import { jobWith } from "../example";
import { aboutName, type SubmitRule } from "../subject";
import { usedNames } from "./macros";

export const removedCommand: SubmitRule = {
  code: "removed-command",
  severity: "warning",
  title: "A command that this release no longer reads",
  explanation:
    "`condor_submit` takes a command that it has dropped for a macro of your own. " +
    "Check with `--condor-version` to see what an upgrade will drop.",
  example: { wrong: jobWith("vmware_dir = guest"), right: jobWith() },
  *check(subject) {
    for (const line of subject.lines) {
      const { name, attribute } = line.setting;
      const { removed, replacedBy, instead } = (attribute === undefined ? findSubmitCommand(name) : undefined) ?? {};
      if (removed === undefined || subject.description.release < removed) continue;
      if (subject.shared(usedNames).has(name.toLowerCase())) continue;
      const when = removed > OLDEST ? `in ${formatRelease(removed)}` : `by ${formatRelease(OLDEST)}`;
      const cure = replacedBy ? `Use ${replacedBy}.` : (instead ?? "Delete the line.");
      yield aboutName(line, {
        message: `HTCondor stopped reading ${name} ${when}, so this line has no effect. ${cure}`,
        fix: replacedBy === undefined ? undefined : replaceWith(replacedBy),
      });
    }
  },
};
