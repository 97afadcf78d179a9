import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { logFile } from "../../../../server/src/cli/controller/log-file";
import { Journal, toText } from "../../../../server/src/provision/controller/journal";
import { abridged } from "../../../../server/src/provision/controller/report";
import { temporaryFolder } from "../../../support/temporary-folder";

test("what stays true is said once an hour, and what comes back is said again", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const said = [];
  const journal = new Journal(({ message }) => said.push(message));
  const round = (message) => {
    journal.nextRound();
    journal.state({ level: "info", code: "summary", message });
    vi.advanceTimersByTime(20 * 60_000);
  };
  [..."aaaaba"].forEach(round);
  expect(said.join("")).toBe("aaba");
});

test("text from a job cannot pass for a line of the log", () => {
  const line = { version: 1, time: "T", level: "info", duty: "slurm/a", code: "c", message: "one\nT error two" };
  expect(toText(line)).toBe("T info    slurm/a: one\n  T error two");
});

test("no part of a line holds a credential", () => {
  const text = "It is held: https://store.test/x?token=hunter2";
  const lines = [];
  const event = { level: "info", code: "c", message: text, reason: text, consequences: [text], commands: [text] };
  new Journal((line) => lines.push(line)).say(event);
  expect(JSON.stringify(lines).match(/store\.test|hunter2/g)).toEqual(Array(4).fill("store.test"));
});

test("a full log is set aside, and one that cannot be written is refused at the start", () => {
  const file = join(temporaryFolder(), "log");
  const write = logFile(file);
  write("old");
  truncateSync(file, 11 << 20);
  write("new");
  expect([readFileSync(file, "utf8"), readFileSync(`${file}.1`, "utf8").slice(0, 4)]).toEqual(["new\n", "old\n"]);
  expect(() => logFile(join(file, "log"))).toThrow("Cannot write the log");
});

test("the decision kept in the schedd is small, and keeps the warnings", () => {
  const note = (level) => ({ level, code: level, message: "x".repeat(5000) });
  const notes = [...Array.from({ length: 10_000 }, () => note("info")), note("warning")];
  const short = abridged({ time: 0, by: "", summary: "", finished: true, notes, moves: [] });
  expect(JSON.stringify(short).length).toBeLessThan(6000);
  expect(short.notes.slice(-2).map(({ code }) => code)).toEqual(["warning", "abridged"]);
});
