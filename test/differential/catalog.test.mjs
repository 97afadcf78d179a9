// The catalogue's defaults, templates and detected names, against what condor_config_val has compiled in.
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { defaultOf, namesWithDefaults } from "../../server/src/catalog/defaults";
import { findDetected } from "../../server/src/catalog/detected";
import { findKnob, withoutPrefix } from "../../server/src/catalog/knobs";
import { NEWEST } from "../../server/src/catalog/release";
import { templatesOf } from "../../server/src/catalog/templates";
import { statementsOf } from "../catalog/parameter-table.mjs";
import { output } from "../setup/command.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { ensureReferenceTools } from "../setup/reference.mjs";

/** These describe one build. */
const VARYING = /^(?:CONDOR_BUILD_PLATFORM|PYTHON3_\w+)$/;

beforeEach((context) => orSkip(context, ensureReferenceTools()).then(() => undefined));

async function configVal(...args) {
  const prefix = await ensureReferenceTools();
  return output(join(prefix, "bin/condor_config_val"), args, { env: { CONDOR_CONFIG: "ONLY_ENV" } });
}

/** Every macro of an empty configuration, with where it came from. */
async function dump() {
  const text = await configVal("-dump", "-verbose");
  const entries = text.matchAll(/^([\w.]+) (?:= ?(.*)|@=end\n([^]*?)\n@end)\n # at: <(\w+)>/gm);
  return Array.from(entries, ([, name, line, block, origin]) => ({ name, value: line ?? block, origin }));
}

test("the defaults are HTCondor's", async () => {
  const macros = await dump();
  const defaults = macros.filter(({ name, origin }) => origin === "Default" && !VARYING.test(name));
  const differing = defaults
    .map(({ name, value }) => ({ name, theirs: value, ours: defaultOf(name, NEWEST) }))
    .filter(({ theirs, ours }) => theirs !== ours);
  expect(defaults.length).toBeGreaterThan(1000);
  expect(differing).toEqual([]);

  const dumped = new Set(macros.map(({ name }) => withoutPrefix(name).toLowerCase()));
  const onlyOurs = namesWithDefaults(NEWEST).filter((name) => !name.includes(".") && !dumped.has(name.toLowerCase()));
  expect(onlyOurs).toEqual([]);
});

test("a subsystem's own defaults are HTCondor's", async () => {
  const prefixed = namesWithDefaults(NEWEST).filter((name) => /^[A-Z]+\./.test(name));
  expect(prefixed).toContain("SCHEDD.IsSchedd");
  for (const name of prefixed) {
    const theirs = await configVal("-subsystem", name.split(".")[0], withoutPrefix(name));
    expect(theirs.trim(), name).toBe(defaultOf(name, NEWEST));
  }
});

test("every name that HTCondor defines is known", async () => {
  const macros = await dump();
  expect(macros.filter(({ name, origin }) => origin === "Default" && !findKnob(withoutPrefix(name)))).toEqual([]);
  expect(macros.filter(({ name, origin }) => origin === "Detected" && !findDetected(name))).toEqual([]);
});

test("the templates are HTCondor's", async () => {
  const all = templatesOf(NEWEST);
  for (const category of new Set(all.map((template) => template.category))) {
    const templates = all.filter((template) => template.category === category);
    const [, ...listed] = statementsOf(await configVal("use", category));
    expect(templates.map(({ name }) => name).sort()).toEqual(listed.sort());
    for (const { name, text } of templates) {
      const [, ...lines] = statementsOf(await configVal("use", `${category}:${name}`));
      expect(text, `${category}:${name}`).toBe(lines.join("\n"));
    }
  }
});
