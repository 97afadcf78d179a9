import { formatRelease, NEWEST, type Release } from "../catalog/release";
import { findTemplate, templatesOf } from "../catalog/templates";
import { type Fix, replaceWith } from "../text/finding";
import { nearMiss } from "../text/spelling";

interface Complaint {
  readonly blame: "category" | "name";
  readonly message: string;
  readonly fix?: Fix;
}

/** Why `use CATEGORY : name` finds nothing. */
export function missingTemplate(category: string, name: string, release: Release): Complaint {
  const templates = templatesOf(release);
  const same = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();
  const siblings = templates.filter((each) => same(each.category, category)).map((each) => each.name);
  const home = templates.find((each) => same(each.name, name))?.category;
  if (home !== undefined) {
    return { blame: "category", message: `The template ${name} is in the category ${home}.`, fix: replaceWith(home) };
  }
  const newer = findTemplate(category, name, NEWEST);
  if (newer && newer.since > release) {
    const message = `HTCondor ${formatRelease(release)} has no template ${name}. It came with ${formatRelease(newer.since)}.`;
    return { blame: "name", message };
  }
  if (siblings.length === 0) {
    return { blame: "category", message: "Expected use ROLE, FEATURE, POLICY or SECURITY before the colon." };
  }
  if (name.startsWith("#"))
    return { blame: "name", message: "A comment cannot follow a use line. Give it a line of its own." };
  const meant = nearMiss(name, siblings);
  const cure =
    meant === undefined ? `condor_config_val use ${category} lists those that it has.` : `Did you mean ${meant}?`;
  return {
    blame: "name",
    message: `HTCondor has no template ${category}:${name}. ${cure}`,
    fix: meant === undefined ? undefined : replaceWith(meant),
  };
}
