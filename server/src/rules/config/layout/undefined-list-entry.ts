import { replaceWith } from "../../../text/finding";
import type { ConfigRule } from "../subject";
import { nameLists, unlistedMembers } from "./name-lists";
import { atText, seeAlso } from "./settings";
import { slipFinder } from "./slips";

export const undefinedListEntry: ConfigRule = {
  code: "undefined-list-entry",
  severity: "warning",
  title: "A listed transform, route, requirement, policy or cron job that nothing defines",
  explanation:
    "Each name in a list such as `JOB_TRANSFORM_NAMES` or `STARTD_CRON_JOBLIST` needs a knob that defines it. " +
    "Without one the daemon carries on, and the policy is not applied. Where some files cannot be seen, a name " +
    "is reported only if it is a slip away from a definition, or if its file defines others of the kind.",
  example: {
    wrong: "SUBMIT_REQUIREMENT_NAMES = SmalJobs\nSUBMIT_REQUIREMENT_SmallJobs = RequestCpus <= 8\n",
    right: "SUBMIT_REQUIREMENT_NAMES = SmallJobs\nSUBMIT_REQUIREMENT_SmallJobs = RequestCpus <= 8\n",
  },
  *check(subject) {
    const { configuration } = subject;
    // Routes in the old syntax carry their names inside.
    const oldRoutes = configuration.reading.definitions.some(({ name }) => /JOB_ROUTER_ENTRIES/i.test(name));
    for (const list of subject.shared(nameLists)) {
      const { family, members, entries } = list;
      if (family.optional ?? (oldRoutes && family.noun === "route")) continue;
      const defined = new Set(members.map(({ name }) => name.toLowerCase()));
      const definingFiles = new Set(members.map(({ definition }) => definition.place.source));
      const unlisted = new Map(unlistedMembers(configuration, list).map(({ name, definition }) => [name, definition]));
      const slipFor = slipFinder([...unlisted.keys()]);

      for (const entry of entries) {
        const knob = family.knob.replace("*", entry.text);
        if (defined.has(entry.text.toLowerCase()) || configuration.isSet(knob)) continue;
        const meant = slipFor(entry.text);
        const twin = meant === undefined ? undefined : unlisted.get(meant);
        const finding = atText(entry, {
          message:
            `${knob} is not set, so the ${family.noun} ${entry.text} does not exist. ` +
            (meant ? `Did you mean ${meant}?` : "Define it, or take it off the list."),
          fix: meant === undefined ? undefined : replaceWith(meant),
          related: twin && [seeAlso(twin, "Defined here, and not listed")],
        });
        if (finding && (twin || configuration.complete || definingFiles.has(finding.source))) yield finding;
      }
    }
  },
};
