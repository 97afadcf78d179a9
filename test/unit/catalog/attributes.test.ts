import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { type AdKind, attributesOf, findAttribute, isAttributeName } from "../../../server/src/catalog/attributes";
import facts from "../../../server/src/catalog/data/attribute-facts.json";
import notes from "../../../server/src/catalog/data/attribute-notes.json";
import valueSets from "../../../server/src/catalog/data/attribute-values.json";
import { OLDEST, release } from "../../../server/src/catalog/release";

const SAMPLES: Record<string, string> = {
  "<N>": "0",
  "<X>": "Cpus",
  "<name>": "GPUs",
  "<prefix>": "CUDA",
  "<timespan>": "5m",
  "<universe>": "Vanilla",
};

const LITERALS = {
  boolean: /^(true|false)$/,
  integer: /^-?\d+$/,
  real: /^-?\d+\.\d+(E[-+]\d+)?$/i,
  string: /^"([^"\\]|\\.)*"$/,
  list: /^\{.*\}$/,
  classad: /^\[.*\]$/,
};

/** Every entry of a data file, with a kind of ad that has it and a name that it could have there. */
function entriesOf(data: Record<string, Record<string, object>>) {
  return Object.entries(data).flatMap(([section, entries]) =>
    Object.entries(entries).map(([name, entry]) => ({
      kind: (section === "advertised" || section === "daemon" ? "master" : section) as AdKind,
      name: name.replace(/<\w+>/g, (placeholder) => SAMPLES[placeholder] ?? placeholder),
      entry,
    })),
  );
}

const recorded = ["slots", "jobs", "daemons"]
  .map((file) => readFileSync(new URL(`../../demo/snapshot/${file}.ads`, import.meta.url), "utf8"))
  .flatMap((text) => text.trim().split(/\n\n+/))
  .flatMap((ad) => {
    const kind = /^MyType = "(?:Daemon)?(\w+)"$/m.exec(ad)?.[1]?.toLowerCase() as AdKind;
    return [...ad.matchAll(/^(\w+) = (.*)$/gm)].map(([, name = "", text = ""]) => ({ kind, name, text }));
  });

describe("the data", () => {
  it("has a summary for every documented attribute", () => {
    const documented = entriesOf(facts).filter(({ entry }) => "page" in entry);
    expect(documented.length).toBeGreaterThan(900);
    expect(documented.filter(({ kind, name }) => !findAttribute(kind, name)?.summary)).toEqual([]);
  });

  it("keeps each summary to one short sentence", () => {
    const isShort = (summary = "") => summary.length <= 100 && summary.endsWith(".") && !summary.includes(". ");
    expect(entriesOf(notes).filter(({ kind, name }) => !isShort(findAttribute(kind, name)?.summary))).toEqual([]);
  });

  it("refers only to value sets and replacements that exist", () => {
    for (const { kind, entry } of entriesOf(notes)) {
      const { values, knownValues, replacedBy } = entry as Record<string, string | undefined>;
      for (const set of [values, knownValues]) if (set) expect(valueSets).toHaveProperty(set);
      if (replacedBy) expect(findAttribute(kind, replacedBy)).toBeDefined();
    }
  });

  it("spells each name in one way", () => {
    const respelled = [...entriesOf(facts), ...entriesOf(notes)].filter(({ kind, name }) => {
      const found = findAttribute(kind, name)?.name;
      return found !== name && !found?.includes("<");
    });
    expect(respelled).toEqual([]);
  });
});

describe("against ads recorded from 23.9.6", () => {
  it("has every attribute in that release", () => {
    const version = release(23, 9, 6);
    const missing = recorded.filter(({ kind, name }) => {
      const attribute = findAttribute(kind, name);
      return !attribute || attribute.since > version || (attribute.removed ?? Infinity) <= version;
    });
    expect(missing).toEqual([]);
  });

  it("gives each literal its type", () => {
    const wrong = recorded.filter(({ kind, name, text }) => {
      const observed = Object.entries(LITERALS).find(([, pattern]) => pattern.test(text))?.[0];
      const type = findAttribute(kind, name)?.type;
      return observed && type && type !== "expression" && type !== observed;
    });
    expect(wrong).toEqual([]);
  });

  it("has each value in its closed set", () => {
    const outside = recorded.filter(({ kind, name, text }) =>
      findAttribute(kind, name)?.values?.every(({ value }) => JSON.stringify(value) !== text),
    );
    expect(outside).toEqual([]);
  });
});

describe("findAttribute", () => {
  it("ignores letter case and tells the kinds of ad apart", () => {
    expect(findAttribute("machine", "MEMORY")).toMatchObject({ name: "Memory", type: "integer", unit: "MiB" });
    expect(findAttribute("job", "Memory")).toBeUndefined();
  });

  it("gives daemons their common attributes, linked to the ad's own page where that has them", () => {
    expect(findAttribute("negotiator", "LastHeardFrom")?.manual).toMatch(/added-by-collector\.html#LastHeardFrom$/);
    expect(findAttribute("machine", "LastHeardFrom")?.manual).toMatch(/machine-classad-attributes\.html#/);
    expect(findAttribute("accounting", "MonitorSelfAge")).toBeUndefined();
  });

  it.each<[AdKind, string, string]>([
    ["job", "machineattrGLIDEIN_Site12", "MachineAttr<X><N>"],
    ["machine", "CUDA0DeviceName", "<prefix>DeviceName"],
    ["machine", "Slot2_State", "slot<N>_<X>"],
    ["negotiator", "LastNegotiationCyclePhase1Duration2", "LastNegotiationCyclePhase1Duration<N>"],
    ["scheduler", "FileTransferNetReadLoad_1h", "FileTransferNetReadLoad_<timespan>"],
  ])("finds the composed %s attribute %s", (kind, name, pattern) => {
    expect(findAttribute(kind, name)?.name).toBe(pattern);
  });

  it("links a composed name by the manual's spelling", () => {
    expect(findAttribute("machine", "CUDACapability")?.manual).toMatch(/#%3Cname%3ECapability$/);
  });

  it("explains hold codes without closing their set", () => {
    const attribute = findAttribute("job", "HoldReasonCode");
    expect(attribute?.values).toBeUndefined();
    expect(attribute?.knownValues).toContainEqual({ value: 13, meaning: "Input transfer failed" });
  });
});

describe("attributesOf", () => {
  const names = (...args: Parameters<typeof attributesOf>) => attributesOf(...args).map(({ name }) => name);

  it("follows the release", () => {
    expect(names("machine", OLDEST)).toContain("CheckpointPlatform");
    expect(names("machine", OLDEST)).not.toContain("Microarch");
    expect(names("machine")).toContain("Microarch");
    expect(names("machine")).not.toContain("CheckpointPlatform");
  });

  it("leaves out composed names", () => {
    expect(names("job").filter((name) => name.includes("<"))).toEqual([]);
  });
});

describe("isAttributeName", () => {
  it.each(["RemoteUserPrio", "claimid", "JavaVersion", "CpuIsBusy", "CUDACapability"])("knows %s", (name) => {
    expect(isAttributeName(name)).toBe(true);
  });

  it.each(["TotalMemroy", "AssignedGPU", "MemroyProvisioned", "CUDCapability", "constructor", ""])(
    "rejects %j",
    (name) => {
      expect(isAttributeName(name)).toBe(false);
    },
  );
});
