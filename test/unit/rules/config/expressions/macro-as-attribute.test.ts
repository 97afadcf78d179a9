import { test } from "vitest";
import { expectFindings } from "../check";

const check = (marked) => expectFindings("macro-as-attribute", marked);

test.each([
  "IsNight = ClockMin < 360\nSTART = «IsNight»",
  "IsNight = ClockMin < 360\nSTART = «MY.IsNight»",
  "START = Memory < «DETECTED_MEMORY»",
])("flags %j", (marked) => check(marked));

test.each([
  "IsNight = ClockMin < 360\nSTARTD_ATTRS = IsNight\nSTART = IsNight",
  "Team = red\nSTART = TARGET.Team =!= undefined",
  'Team = red\nSTART = Team == "$(Team)"',
  "MEMORY = 4096\nSTART = Memory > 1",
  "WANT_HOLD = false\nPREEMPT = WANT_HOLD",
])("accepts %j", (text) => check(text));
