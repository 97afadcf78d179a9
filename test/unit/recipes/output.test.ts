import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { compareWithFolder, writeFolder } from "../../../server/src/recipes/output/folder";
import { outputsOf } from "../../../server/src/recipes/output/outputs";
import { showDifference } from "../../../server/src/text/diff";
import { sampleRecipe } from "../../support/recipes";
import { temporaryFolder } from "../../support/temporary-folder";

const outputs = (...files) =>
  outputsOf(
    sampleRecipe,
    {},
    {
      files: files.map((file) => ({ machine: "m", path: "/f", text: "x", purpose: "", ...file })),
      instructions: [],
      notes: [],
    },
  );

test.each([{ machine: ".." }, { machine: "a/b" }, { path: "/a/../b" }, { path: "/a\\b" }, { path: "/" }])(
  "%j is no place for a file",
  (file) => expect(() => outputs(file)).toThrow("cannot"),
);

test("two files cannot share a place", () => {
  expect(() => outputs({ machine: "a" }, { machine: "A" })).toThrow("Two files");
});

test("a Windows path has a place and a command", () => {
  const [file, instructions] = outputs({ path: "C:\\condor\\it's" });
  expect(file.name).toBe("m/C/condor/it's");
  expect(instructions.text).toContain("-Destination 'C:\\condor\\it''s'");
});

test.runIf(process.platform === "linux")("the commands of the instructions install a file, whatever its name", () => {
  const folder = temporaryFolder();
  const target = path.join(folder, "it's $(a) b/file");
  const all = outputs({ path: target, mode: 0o750, owner: "me" });
  writeFolder(folder, all);
  execFileSync("sh", ["-c", /^ {4}install .*/m.exec(all[1].text)[0]], { cwd: path.join(folder, "m") });
  expect(fs.statSync(target).mode & 0o777).toBe(0o750);
});

test("a file that changed after it was shown is kept", () => {
  const folder = temporaryFolder({ "answers.json": "shown" });
  const compared = compareWithFolder(folder, outputs({}));
  fs.writeFileSync(path.join(folder, "answers.json"), "newer");
  expect(() => writeFolder(folder, compared)).toThrow("changed meanwhile");
  expect(fs.readdirSync(folder)).toEqual(["answers.json"]);
  expect(fs.readFileSync(path.join(folder, "answers.json"), "utf8")).toBe("newer");
});

test("a difference shows what changed, and little else", () => {
  const lines = (letters) => [...letters].join("\n");
  expect(showDifference(lines("abcdefghijk"), lines("Xabcdefghjk")).split("\n")).toEqual([
    "+ X",
    "  a",
    "  b",
    "  …",
    "  g",
    "  h",
    "- i",
    "  j",
    "  k",
  ]);
});
