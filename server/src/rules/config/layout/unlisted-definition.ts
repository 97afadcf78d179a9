import { findReferences } from "../../../macro/references";
import type { ConfigRule, Subject } from "../subject";
import { nameLists, unlistedMembers } from "./name-lists";
import { atName, hasValue, seeAlso } from "./settings";
import { slipFinder } from "./slips";

export const unlistedDefinition: ConfigRule = {
  code: "unlisted-definition",
  severity: "warning",
  title: "A group quota, transform, route, requirement, policy or cron job that is in no list",
  explanation:
    "HTCondor reads such a definition only if its name is in the list that goes with it, such as `GROUP_NAMES` " +
    "or `JOB_TRANSFORM_NAMES`. Where some files cannot be seen, it is reported only if its own file sets the list.",
  example: {
    wrong: "GROUP_NAMES = physics\nGROUP_QUOTA_physics = 40\nGROUP_QUOTA_biology = 20\n",
    right: "GROUP_NAMES = physics, biology\nGROUP_QUOTA_physics = 40\nGROUP_QUOTA_biology = 20\n",
  },
  *check(subject) {
    const { configuration } = subject;
    for (const list of subject.shared(nameLists)) {
      const { family, lines, members, entries, computed } = list;
      if (computed) continue;
      const listingFiles = new Set(lines.map(({ place }) => place.source));
      const defined = new Set(members.map(({ name }) => name.toLowerCase()));
      const slipFor = slipFinder(entries.map(({ text }) => text).filter((name) => !defined.has(name.toLowerCase())));

      for (const { name, definition } of unlistedMembers(configuration, list)) {
        if (definition.use || definition.status !== "active" || !hasValue(configuration, definition)) continue;
        if (subject.shared(referencedMacros).has(definition.name.toLowerCase())) continue;
        const meant = slipFor(name);
        // The list's entry is reported instead, with a fix.
        if (meant !== undefined && !family.optional) continue;
        const nearby = listingFiles.has(definition.place.source);
        if (meant === undefined && !nearby && !configuration.complete) continue;
        yield atName(definition, {
          message:
            `The ${family.noun} ${name} is not in ${family.list}, so this has no effect. ` +
            (meant ? `The list has ${meant}: spell them alike.` : "Add it there, or remove this."),
          related: lines.slice(-1).map((line) => seeAlso(line, "The list")),
          // Packages ship definitions for a site to switch on.
          atMost: nearby || meant !== undefined || family.optional ? undefined : "information",
        });
      }
    }
  },
};

function referencedMacros({ configuration }: Subject): Set<string> {
  const references = configuration.reading.definitions.flatMap(({ statement }) => findReferences(statement.value.text));
  return new Set(references.map(({ name }) => name.toLowerCase()));
}
