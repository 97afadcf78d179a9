import { hasUnknown } from "../../../macro/unknown";
import type { ConfigRule } from "../subject";
import { GROUPS, nameLists } from "./name-lists";
import { atText } from "./settings";

export const missingParentGroup: ConfigRule = {
  code: "missing-parent-group",
  severity: "warning",
  title: "A subgroup whose parent is not listed",
  explanation: "The negotiator ignores the group `a.b` unless `a` is in `GROUP_NAMES` too.",
  example: { wrong: "GROUP_NAMES = physics.cms\n", right: "GROUP_NAMES = physics, physics.cms\n" },
  *check(subject) {
    const list = subject.shared(nameLists).find(({ family }) => family === GROUPS);
    if (!list || hasUnknown(subject.configuration.value(GROUPS.list)?.text ?? "")) return;
    for (const entry of list.entries) {
      const parent = entry.text.split(".").slice(0, -1).join(".");
      if (parent === "" || list.listed.has(parent.toLowerCase())) continue;
      yield atText(entry, {
        message: `The negotiator ignores ${entry.text}, as its parent is not a group. Add ${parent} to GROUP_NAMES.`,
      });
    }
  },
};
