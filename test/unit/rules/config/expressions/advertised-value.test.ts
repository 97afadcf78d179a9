import { expect, test } from "vitest";
import { expectFindings } from "../check";

const check = (marked) => expectFindings("advertised-value", `${marked}\nSTARTD_ATTRS = Cpus, Room\n`);

test.each([
  ["Room = «north wing»", '"north wing"'],
  ["Room = «/srv/north»", '"/srv/north"'],
  ["SLOT2_Room = «north-wing»", '"north-wing"'],
  ["Room = «yes»", "true"],
  ["Room = Cpus > 1 «and» true", "&&"],
])("flags %j", (marked, fix) => {
  expect(check(marked)[0].fix.text).toBe(fix);
});

test.each(['Room = "north"', "Room = Memory/Cpus", "Room = $(ELSEWHERE)", "Room =", "Hall = north wing"])(
  "accepts %j",
  (text) => check(text),
);
