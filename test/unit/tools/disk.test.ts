import { execFileSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Disk } from "../../../server/src/tools/disk";
import { temporaryFolder } from "../../support/temporary-folder";

test("gives the same source until the file changes", () => {
  const file = join(temporaryFolder({ a: "A = 1\n" }), "a");
  const disk = new Disk();
  expect(disk.read(file)).toBe(disk.read(file));
  writeFileSync(file, "A = 22\n");
  expect(disk.read(file).text).toBe("A = 22\n");
});

test("says why it reads no pipe, folder, huge or missing file", () => {
  const folder = temporaryFolder({ huge: Buffer.alloc(5 << 20) });
  execFileSync("mkfifo", [join(folder, "pipe")]);
  const reasons = ["pipe", ".", "huge", "none"].map((name) => new Disk().read(join(folder, name)));
  expect(reasons).toEqual(["device", "folder", "too-large", "missing"]);
});

test("stays within its folders, links or not", () => {
  const folder = temporaryFolder({ "in/a": "A = 1\n", "in-out/secret": "S = 1\n" });
  symlinkSync(join(folder, "in-out"), join(folder, "in/link"));
  const disk = new Disk([join(folder, "in")]);
  expect(disk.read(join(folder, "in/a")).text).toBe("A = 1\n");
  for (const name of ["in-out/secret", "in-out/none", "in/link/secret"])
    expect(disk.read(join(folder, name))).toBe("outside");
  expect(disk.list(join(folder, "in/link"))).toBeUndefined();
});

test("a link that leads in a circle does not hide the files beside it", () => {
  const folder = temporaryFolder({ a: "" });
  symlinkSync("loop", join(folder, "loop"));
  expect(new Disk().list(folder)).toContain("a");
});
