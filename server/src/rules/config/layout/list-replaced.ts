import { withoutPrefix } from "../../../catalog/knobs";
import type { Definition } from "../../../config/model";
import { hasUnknown } from "../../../macro/unknown";
import { someOf } from "../../../text/wording";
import type { ConfigRule, Subject } from "../subject";
import { type Replacement, replacements } from "./replacements";
import { atName, placeOf, seeAlso } from "./settings";

/** Lists to which each file or template adds its part. Others, such as `COLLECTOR_HOST`, are meant to be overridden. */
const ACCUMULATING =
  /_(?:NAMES|JOBLIST|ATTRS|EXPRS)$|^(?:(?:DC_)?DAEMON_LIST|FLOCK_(?:TO|FROM)|DOCKER_(?:MOUNT_)?VOLUMES|FILETRANSFER_PLUGINS|QUEUE_SUPER_USERS|VALID_SPOOL_FILES|CLASSAD_USER_LIBS|DENY_\w+)$/i;
const ACCESS_LIST = /^(?:ALLOW|DENY)_(?:READ|WRITE|ADMINISTRATOR|CONFIG|DAEMON|NEGOTIATOR|CLIENT|ADVERTISE)/i;

export const listReplaced: ConfigRule = {
  code: "list-replaced",
  severity: "warning",
  title: "A list that is replaced where it was meant to grow",
  explanation:
    "A second `NAME = ...` throws away what an earlier line, file or template put in the list. Write " +
    "`NAME = $(NAME) ...` to add to it. A line that restates part of the list, or empties it, is taken to be " +
    "deliberate, so `NAME =` before the new value says that you mean to start afresh.",
  example: {
    wrong: "FLOCK_FROM = ap1.example.org\nFLOCK_FROM = ap2.example.org\n",
    right: "FLOCK_FROM = ap1.example.org\nFLOCK_FROM = $(FLOCK_FROM), ap2.example.org\n",
  },
  *check(subject) {
    for (const [{ earlier, later }, lost] of subject.shared(replacedLists)) {
      yield atName(later, {
        message: `This drops ${someOf(lost, 5)} from ${later.name}. To add to the list, begin with $(${later.name}).`,
        related: [seeAlso(earlier, "The list was built here")],
      });
    }
  },
};

/** The replacements that look like accidents, each with the items that it drops. */
export function replacedLists(subject: Subject): Map<Replacement, string[]> {
  const { configuration } = subject;
  const itemsIn = (definition: Definition) => split(configuration.valueOf(definition).text);
  const found = new Map<Replacement, string[]>();
  for (const replacement of subject.shared(replacements)) {
    const { earlier, later } = replacement;
    if (later.use || !isMeantToGrow(subject, replacement)) continue;
    const kept = new Set(itemsIn(later).map((item) => item.toLowerCase()));
    const isKept = (item: string) => kept.has(item.toLowerCase());
    if (kept.size === 0 || [...kept].some(hasUnknown)) continue;

    const before = itemsIn(earlier).filter((item) => !hasUnknown(item));
    // Nobody adds to a list in order to drop the addition further down the same file.
    const added = earlier.grows && placeOf(earlier).source === later.place.source ? additionsOf(earlier) : [];
    const restated = (added.length > 0 ? added : before).some(isKept);
    const lost = before.filter((item) => !isKept(item));
    if (!restated && lost.length > 0 && !lost.includes("*")) found.set(replacement, lost);
  }
  return found;
}

function isMeantToGrow({ vocabulary }: Subject, { earlier, later, adjacent }: Replacement): boolean {
  const name = withoutPrefix(later.name);
  const knob = vocabulary.findKnob(name);
  const list = ACCESS_LIST.test(name) || knob?.type === "list";
  if (adjacent) return list || (knob?.type === "string" && ACCUMULATING.test(name));
  // Within a file, a default and then a branch that overrides it is a choice.
  return list && ACCUMULATING.test(name) && (earlier.grows || earlier.place.source !== later.place.source);
}

function additionsOf({ statement }: Definition): string[] {
  return split(statement.value.text).filter((item) => !item.includes("$"));
}

function split(list: string): string[] {
  return list.split(/[\s,]+/).filter(Boolean);
}
