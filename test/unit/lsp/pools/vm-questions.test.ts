import { expect, test } from "vitest";
import { orderOf, questionsFor } from "../../../../server/src/lsp/pools/vm/questions";
import { fleetSchema } from "../../../../server/src/pools/settings/vm";

const pool = { name: "campus", settings: { name: "campus" } };
const vm = { image: "/srv/g.qcow2", platform: "windows", emulate: true, cores: 4, requirements: "Room == 12" };
const settings = fleetSchema.parse({ ...vm, name: "lab", account: "vms", vmPool: "vms", caps: { guests: 9 } });
const PLAIN = { pool, schedds: ["ap"] };
const FLEET = { pool, schedds: [], fleet: { settings } };

test("a fleet's settings are the defaults", () => {
  expect(orderOf(FLEET, { memory: " 1.5G " })).toMatchObject({ vm: { ...vm, memoryMiB: 1536 }, count: 1 });
});

test("a schedd is asked for only if there is a choice", () => {
  const several = { pool, schedds: ["ap1", "ap2"] };
  expect([PLAIN, several].map((each) => questionsFor(each, {})[0].key)).toEqual(["launcher", "schedd"]);
  expect(orderOf(several, { schedd: "ap2", image: vm.image }).to).toEqual({ pool, schedd: "ap2" });
  expect(() => orderOf(several, { image: vm.image })).toThrow("Choose the schedd");
});

test.each([
  [{ image: "guest.qcow2" }, "absolute path"],
  [{ launcher: "vm linux", image: "/srv/bison.qcow2" }, "take it for a CD"],
  [{ launcher: "vmware linux" }, "cannot be of a fleet"],
  [{ memory: "lots" }, "a size such as 4G"],
  [{ memory: "4" }, "256 or more"],
  [{ cores: "1.5" }, "whole number"],
  [{ network: "none" }, "cannot join a pool"],
  [{ network: "bridge" }, "may not join a bridge"],
  [{ count: "0" }, "1 or more"],
])("%j is refused at its own question, and not before", (answers, cause) => {
  const keys = ["", ...questionsFor(FLEET, answers).map(({ key }) => key)];
  const last = Object.keys(answers).at(-1);
  expect(() => orderOf(FLEET, answers, last)).toThrow(cause);
  expect(() => orderOf(FLEET, answers, keys[keys.indexOf(last) - 1])).not.toThrow();
});
