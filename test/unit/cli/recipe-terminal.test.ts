import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { waitFor } from "../../lab/wait.mjs";
import { onTerminal } from "../../live/terminal.mjs";
import { poolkeeper } from "../../support/command";
import { temporaryFolder } from "../../support/temporary-folder";

test("the recipes are listed, and an unknown one is wrong usage", () => {
  expect(JSON.parse(poolkeeper(["recipe", "--format", "json"]).stdout)).toContainEqual(
    expect.objectContaining({ name: "slurm" }),
  );
  expect(poolkeeper(["recipe", "slum"])).toMatchObject({ status: 2, stderr: expect.stringContaining("slurm") });
});

test("without a terminal, a missing answer is named by its flag", () => {
  const result = poolkeeper(["recipe", "slurm", "--dry-run"]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("--head: This needs an answer.") });
});

describe.runIf(process.platform === "linux")("on a terminal", () => {
  async function start(prompt, ...args) {
    const terminal = onTerminal({}, [], "recipe", "slurm", ...args);
    await waitFor("the question", () => terminal.screen().includes(prompt));
    return terminal;
  }

  test("what is missing is asked for, and lines that are typed ahead count", async () => {
    const out = temporaryFolder();
    const terminal = await start("Slurm's host", "--out", out);
    expect(await terminal.type(`ctl.example.org\n${"\n".repeat(40)}`)).toBe(0);
    expect(JSON.parse(readFileSync(path.join(out, "answers.json"), "utf8")).answers.head).toBe("ctl.example.org");
    expect(terminal.screen()).toContain("The settings were left alone");
  });

  test("leaving prints the answers so far", async () => {
    const terminal = await start("Slurm's host");
    expect(await terminal.type("ctl.example.org\n\x04")).toBe(1);
    expect(terminal.screen()).toContain('"head": "ctl.example.org"');
  });

  test("Enter is no consent to replace a file", async () => {
    const out = temporaryFolder();
    writeFileSync(path.join(out, "answers.json"), "mine");
    const terminal = await start("Go ahead?", "--head", "ctl", "--out", out);
    expect(await terminal.type("\n")).toBe(1);
    expect(readdirSync(out)).toEqual(["answers.json"]);
  });
});
