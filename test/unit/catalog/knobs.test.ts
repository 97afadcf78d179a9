import { describe, expect, test } from "vitest";
import { composedKnobs, findKnob, knobsOf, withoutPrefix } from "../../../server/src/catalog/knobs";
import { NEWEST, OLDEST, release } from "../../../server/src/catalog/release";

describe("names", () => {
  test.for([
    ["negotiator_interval", "NEGOTIATOR_INTERVAL"],
    ["STARTD_EVENTLOG_MAX", "STARTD_EVENTLOG_MAX"],
    ["sec_write_encryption", "SEC_<level>_ENCRYPTION"],
    ["SEC_DAEMON_AUTHENTICATION_METHODS", "SEC_<level>_AUTHENTICATION_METHODS"],
    ["ALLOW_ADVERTISE_STARTD", "ALLOW_<level>"],
    ["DENY_WRITE_COLLECTOR", "DENY_<level>_<SUBSYS>"],
    ["MAX_NUM_DEFRAG_LOG", "MAX_NUM_<SUBSYS>_LOG"],
    ["STARTD_SECURITY_LOG", "<SUBSYS>_<LEVEL>_LOG"],
    ["SLOT_TYPE_12", "SLOT_TYPE_<N>"],
    ["SLOT_TYPE_1_PARTITIONABLE", "SLOT_TYPE_<N>_PARTITIONABLE"],
    ["SLOT_TYPE_2_START", "SLOT_TYPE_<N>_START"],
    ["SLOT1_4_USER", "SLOT<N>_<M>_USER"],
    ["STARTD_CRON_disk_check_PERIOD", "STARTD_CRON_<JobName>_PERIOD"],
    ["SUBMIT_REQUIREMENT_Small", "SUBMIT_REQUIREMENT_<Name>"],
    ["SUBMIT_REQUIREMENT_Small_REASON", "SUBMIT_REQUIREMENT_<Name>_REASON"],
    ["GROUP_QUOTA_DYNAMIC_group_physics.cms", "GROUP_QUOTA_DYNAMIC_<groupname>"],
    ["DOCKER_VOLUME_DIR_CVMFS_MOUNT_IF", "DOCKER_VOLUME_DIR_<name>_MOUNT_IF"],
  ] as const)("%s is %s", ([name, knob]) => expect(findKnob(name)?.name).toBe(knob));

  test.for([
    "STARD_DEBUG",
    "SEC_DEFAULT_ENCRYPTON",
    "ALLOW_ADMINSTRATOR",
    "SLOT_TYPE_X",
    "KeyboardBusy",
    "owner",
    "constructor",
  ])("%s is no knob", (name) => expect(findKnob(name)).toBeUndefined());

  test("a catch-all is marked, and ranks last", () => {
    expect(findKnob("MATLAB_LIMIT")).toMatchObject({ name: "<NAME>_LIMIT", loose: true });
    expect(findKnob("DETECTED_CPUS_LIMIT")?.loose).toBeUndefined();
    const looseness = composedKnobs().map(({ loose }) => Number(loose ?? false));
    expect(looseness).toEqual(looseness.toSorted());
  });

  test.for([
    ["START", "START"],
    ["SCHEDD.MAX_JOBS_RUNNING", "MAX_JOBS_RUNNING"],
    ["SCHEDD.second.SPOOL", "SPOOL"],
    ["GROUP_QUOTA_physics.cms", "GROUP_QUOTA_physics.cms"],
    ["NEGOTIATOR.GROUP_QUOTA_physics.cms", "GROUP_QUOTA_physics.cms"],
  ] as const)("%s without its prefix is %s", ([name, bare]) => expect(withoutPrefix(name)).toBe(bare));
});

describe("facts", () => {
  test("an expression has its ads, for a slot type too", () => {
    for (const name of ["START", "SLOT_TYPE_2_START"]) {
      expect(findKnob(name)).toMatchObject({ type: "expression", scope: { my: "machine", target: "job" } });
    }
  });

  test("a range that a daemon exits over is marked", () => {
    expect(findKnob("MAX_DAGMAN_LOG")?.enforced).toBeUndefined();
    expect(findKnob("NEGOTIATOR_INTERVAL")).toMatchObject({ type: "integer", enforced: expect.any(String) });
    expect(findKnob("FLOCK_INCREMENT")).toMatchObject({ min: 1, enforced: "range" });
  });

  test("a listed case of a composed name is explained by it", () => {
    expect(findKnob("KBDD_DEBUG")?.summary).toBe(findKnob("ROOSTER_DEBUG")?.summary);
    expect(findKnob("SEC_DEFAULT_ENCRYPTION")?.choices).toContain("REQUIRED");
  });

  test("a knob that only looks composed keeps its own facts", () => {
    expect(findKnob("JOB_TRANSFORM_NAMES")?.type).toBe("list");
    expect(findKnob("JOB_TRANSFORM_Tag")?.type).toBe("transform");
  });

  test("a link has the manual's own anchor", () => {
    expect(findKnob("ALLOW_DAEMON")?.manual).toMatch(/configuration\/global\.html#ALLOW_\*$/);
    expect(findKnob("SLOT_TYPE_1")?.manual).toMatch(/configuration\/startd\.html#SLOT_TYPE_%3CN%3E$/);
  });
});

describe("releases", () => {
  test.for([
    ["HOSTALLOW_ADMINISTRATOR", release(8, 9, 1)],
    ["HOSTDENY_WRITE", release(8, 9, 1)],
    ["CKPT_SERVER_DEBUG", release(8, 9, 5)],
    ["ALLOW_OWNER", release(9, 9)],
    ["GLEXEC_JOB", release(9, 11)],
    ["VMWARE_PERL", release(10, 2)],
    ["GSI_DAEMON_CERT", release(10, 2)],
    ["GRIDMAP", release(10, 2)],
    ["JOB_ROUTER_ENTRIES", release(24, 10)],
    ["QUILL_ENABLED", OLDEST],
  ] as const)("%s is removed, with advice", ([name, removed]) => {
    expect(findKnob(name)).toMatchObject({ removed, instead: expect.any(String) });
  });

  test.for(["DENY_READ", "ALLOW_WRITE", "STARTD_EXPRS", "FLOCK_FROM", "LOCAL_CREDMON_ISSUER", "FS_ROOT_TO_CONDOR"])(
    "%s is not removed, though the source no longer spells it out or calls it obsolete",
    (name) => expect(findKnob(name)).toMatchObject({ removed: undefined }),
  );

  test("a replacement has the name's own parts", () => {
    expect(findKnob("hostallow_read_collector")?.replacedBy).toBe("ALLOW_READ_COLLECTOR");
    expect(findKnob("MASTER_EXPRS")?.replacedBy).toBe("MASTER_ATTRS");
    expect(findKnob("HOSTALLOW_OWNER")?.replacedBy).toBeUndefined();
  });

  test("a value can be removed while its knob stays", () => {
    expect(findKnob("VM_TYPE")?.removedValues?.vmware?.removed).toBe(release(10, 2));
    expect(findKnob("SEC_DEFAULT_AUTHENTICATION_METHODS")?.removedValues).toHaveProperty("gsi");
  });

  test("a composed name is as old as its pattern", () => {
    expect(findKnob("MACHINE_RESOURCE_INVENTORY_GPUs")?.since).toBe(OLDEST);
  });

  test("each release lists what it reads", () => {
    const [oldest, newest] = [OLDEST, NEWEST].map((version) => knobsOf(version).map(({ name }) => name));
    expect(oldest).toEqual(expect.arrayContaining(["VMWARE_PERL", "HOSTALLOW_DAEMON", "ALLOW_OWNER"]));
    expect(oldest).not.toContain("LVM_THINPOOL_NAME");
    expect(newest).toEqual(expect.arrayContaining(["LVM_THINPOOL_NAME", "STARTD_DEBUG", "SEC_READ_INTEGRITY"]));
    expect(newest?.filter((name) => /^VMWARE|^HOSTALLOW|^ALLOW_OWNER|</.test(name))).toEqual([]);
  });
});

test.for([
  ["SYSTEM_PERIODIC_HOLD_NAMES", release(9, 7)],
  ["SYSTEM_PERIODIC_HOLD_Memory", release(9, 7)],
  ["SYSTEM_PERIODIC_HOLD_Memory_SUBCODE", release(9, 7)],
  ["SYSTEM_PERIODIC_RELEASE_NAMES", release(9, 7)],
  ["SYSTEM_PERIODIC_REMOVE_Old_REASON", release(9, 7)],
  ["SYSTEM_PERIODIC_VACATE_NAMES", release(23, 2)],
  ["SYSTEM_PERIODIC_HOLD_REASON", OLDEST],
  ["SYSTEM_PERIODIC_HOLD_SUBCODE", OLDEST],
  ["SYSTEM_PERIODIC_REMOVE_REASON", OLDEST],
] as const)("%s is as old as its kind of periodic policy", ([name, since]) => {
  expect(findKnob(name)?.since).toBe(since);
});
