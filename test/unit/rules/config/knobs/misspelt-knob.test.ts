import { expect, test } from "vitest";
import { expectFindings } from "../check";

const check = (marked) => expectFindings("misspelt-knob", marked);

test("offers the knob that was meant", () => {
  expect(check("SCHEDD.«MAX_JOBS_RUNING» = 5")[0].fix.text).toBe("MAX_JOBS_RUNNING");
});

test.each(["max_jobs_running = 5", "SLOT_TYPE_7 = cpus=1", "OUR_OWN_MACRO = 1", "STARTS = 1\nSTART = $(STARTS)"])(
  "accepts %j",
  (text) => check(text),
);
