/**
 * For each name, the releases in which its value changed: `{ "8.8.0": "a", "9.0.0": "b", "23.0.0": null }`,
 * where null means that it is gone. A name is spelled as in the last release that has it.
 */
export function histories(releases, entriesOf) {
  const known = new Map();
  for (const release of releases) {
    const present = new Map(entriesOf(release).map(([name, value]) => [name.toLowerCase(), { name, value }]));
    for (const [key, { name }] of present) known.set(key, { changes: {}, ...known.get(key), name });
    for (const [key, { changes }] of known) {
      const value = present.get(key)?.value ?? null;
      if (JSON.stringify(value) !== JSON.stringify(Object.values(changes).at(-1))) changes[release.version] = value;
    }
  }
  return [...known.values()].map(({ name, changes }) => [name, changes]);
}
