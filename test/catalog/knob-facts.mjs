// Decides which names are knobs, and which releases have them. A wrong `since` or `removed` is a false alarm,
// so any sign of a name counts as its presence.
import { basename } from "node:path";
import { typeFacts } from "./knob-types.mjs";

/** For each name in upper case, the span of releases (by index) in which each kind of sign shows. */
function gatherSigns(releases, survey) {
  const signs = new Map();
  releases.forEach(({ tag, version, parameters }, index) => {
    const see = (kind, name) => {
      const key = name.toUpperCase();
      if (!signs.has(key)) signs.set(key, {});
      const seen = signs.get(key);
      if (seen[kind]?.last !== index) seen[kind] = { first: index, ...seen[kind], last: index, name, calls: [] };
      seen[kind].openedSeries ||= version.endsWith(".0");
      return seen[kind];
    };
    for (const parameter of parameters)
      if (!parameter.name.includes(".")) see("table", parameter.name).entry = parameter;
    for (const { path, calls, mentioned, documented } of survey(tag)) {
      for (const call of calls) see("read", call.name).calls.push(call);
      for (const name of mentioned) see("mentioned", name);
      for (const name of documented) see("manual", name).page = basename(path, ".rst");
    }
  });
  return signs;
}

function lifetimeOf({ table, read, mentioned, manual }, releases) {
  const inCode = [table, read, mentioned].filter(Boolean);
  // The manual lags behind the code: alone, it dates nothing.
  if (inCode.length === 0) return {};
  const first = Math.min(...[...inCode, manual].filter(Boolean).map((sign) => sign.first));
  const last = Math.max(...inCode.map((sign) => sign.last));
  const [since, next] = [releases[first].version, releases[last + 1]?.version];
  // The last patches of long-term series bring knobs from releases newer than any we know. Those were never removed.
  const backported = next?.endsWith(".0") && !inCode.some((sign) => sign.openedSeries);
  const stillDocumented = manual?.last === releases.length - 1;
  return { since: first > 0 ? since : undefined, removed: backported || stillDocumented ? undefined : next };
}

function factsOf(signs, releases) {
  const { table, read, mentioned, manual } = signs;
  const page = manual?.last === releases.length - 1 ? manual.page : undefined;
  const named = read ?? mentioned;
  if (!page && !table && !read && !(manual && mentioned)) return [];

  const { name } = (page ? manual : undefined) ?? table ?? named;
  const lifetime = lifetimeOf(signs, releases);
  // Former helper macros (KeyboardBusy) and plain words (DATA) are names that sites now define for themselves.
  if (lifetime.removed && (!named || !name.includes("_"))) return [];

  const calls = read && read.last >= Math.max(table?.last ?? 0, mentioned?.last ?? 0) ? read.calls : [];
  const entry = table && table.last >= (read?.last ?? 0) ? table.entry : undefined;
  const restart = entry?.restart === "true" || undefined;
  const indirect = (!named && !page) || undefined;
  return [[name, { ...typeFacts(calls, entry), restart, ...lifetime, page, indirect }]];
}

export function knobFacts(releases, survey) {
  const facts = new Map([...gatherSigns(releases, survey).values()].flatMap((signs) => factsOf(signs, releases)));
  // JOB_ROUTER_ROUTE_<NAME> came with the list that names the routes.
  for (const [name, fact] of facts) {
    if (name.includes("_<")) fact.since = facts.get(name.replace(/<.*/, "NAMES"))?.since;
  }
  return [...facts];
}
