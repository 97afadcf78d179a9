import type { Configuration } from "../../../config/configuration";
import type { Definition } from "../../../config/model";
import { hasUnknown } from "../../../macro/unknown";
import type { FileFinding } from "../../rule";
import type { ConfigRule, Subject } from "../subject";
import { GROUPS, nameLists } from "./name-lists";
import { atName, definitionFor, hasValue, knownBoolean, knownNumber, seeAlso } from "./settings";

interface Quota {
  readonly group: string;
  readonly definition: Definition;
  readonly dynamic: boolean;
  readonly amount: number;
}

/** The negotiator's own. */
const TOLERANCE = 0.0001;

export const groupQuotas: ConfigRule = {
  code: "group-quotas",
  severity: "warning",
  title: "Group quotas that come to more than there is",
  explanation:
    "A dynamic quota is a fraction of the parent group's, or of the pool. Where those of one parent come to " +
    "more than 1, the negotiator scales them all down, so no group gets what its line says. Static quotas that " +
    "exceed their parent's are scaled only if `NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION` is false. While it is left " +
    "at its default of true they are reported as information, and once it is set to true not at all.",
  example: {
    wrong: "GROUP_NAMES = cms, atlas\nGROUP_QUOTA_DYNAMIC_cms = 0.6\nGROUP_QUOTA_DYNAMIC_atlas = 0.5\n",
    right: "GROUP_NAMES = cms, atlas\nGROUP_QUOTA_DYNAMIC_cms = 0.6\nGROUP_QUOTA_DYNAMIC_atlas = 0.4\n",
  },
  *check(subject) {
    const { configuration } = subject;
    const quotas = new Map(groupsOf(subject).map((group) => [group, quotaOf(configuration, group)]));
    const levels = new Map<string, Quota[]>();
    for (const quota of quotas.values()) {
      if (!quota) continue;
      const parent = quota.group.split(".").slice(0, -1).join(".");
      const siblings = levels.get(parent) ?? [];
      siblings.push(quota);
      levels.set(parent, siblings);
    }
    const allowance = definitionFor(configuration, "NEGOTIATOR", "NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION");
    const isScaled = knownBoolean(configuration, allowance) === false;

    for (const [parent, siblings] of levels) {
      const where = parent === "" ? "of the top-level groups" : `under ${parent}`;
      // One that is over 1 by itself is out of range, and never scaled.
      const dynamic = siblings.filter((quota) => quota.dynamic && quota.amount <= 1);
      yield excess(dynamic, 1, `The dynamic quotas ${where}`, "so the negotiator scales them all down");
      const above = quotas.get(parent);
      if (!above || above.dynamic || (allowance && !isScaled)) continue;
      const fixed = siblings.filter((quota) => !quota.dynamic);
      const consequence = `which is more than that group has${isScaled ? ", so the negotiator scales them all down" : ""}`;
      const finding = excess(fixed, above.amount, `The quotas ${where}`, consequence);
      yield finding && { ...finding, atMost: isScaled ? undefined : "information" };
    }
  },
};

/** In lower case: those with a setting, less any that are surely not listed. */
function groupsOf(subject: Subject): string[] {
  const list = subject.shared(nameLists).find(({ family }) => family === GROUPS);
  const open = hasUnknown(subject.configuration.value(GROUPS.list)?.text ?? "") && !subject.configuration.complete;
  const entries = new Set(list?.entries.map(({ text }) => text.toLowerCase()));
  return (list?.members ?? []).map(({ name }) => name.toLowerCase()).filter((name) => open || entries.has(name));
}

/** A static quota hides a dynamic one. */
function quotaOf(configuration: Configuration, group: string): Quota | undefined {
  const fixed = definitionFor(configuration, "NEGOTIATOR", `GROUP_QUOTA_${group}`);
  const dynamic = !hasValue(configuration, fixed);
  const definition = dynamic ? definitionFor(configuration, "NEGOTIATOR", `GROUP_QUOTA_DYNAMIC_${group}`) : fixed;
  const amount = knownNumber(configuration, definition);
  return definition && amount !== undefined ? { group, definition, dynamic, amount } : undefined;
}

function excess(quotas: readonly Quota[], limit: number, which: string, consequence: string): FileFinding | undefined {
  const sum = quotas.reduce((total, { amount }) => total + amount, 0);
  const last = quotas.at(-1);
  if (!last || sum <= limit + TOLERANCE) return undefined;
  return atName(last.definition, {
    message: `${which} add up to ${Number(sum.toFixed(4))}, ${consequence}. Lower them to ${limit} in all.`,
    related: quotas.slice(0, -1).map(({ definition, group, amount }) => seeAlso(definition, `${group} has ${amount}`)),
  });
}
