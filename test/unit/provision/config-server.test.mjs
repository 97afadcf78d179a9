// What is refused, and saves that are under way, which a real folder cannot be caught in at will.
import { expect, test } from "vitest";
import { Answers } from "../../../server/src/provision/config-server/answers";
import { LastGood } from "../../../server/src/provision/config-server/last-good";
import { judge } from "../../../server/src/provision/config-server/verdict";
import { Journal } from "../../../server/src/provision/controller/journal";
import { JUDGE } from "../../support/recipes";
import { temporaryFolder } from "../../support/temporary-folder";

const base = { name: "base.conf", text: "KILL = false\n" };
const withOwn = (text) => ({ base, own: { name: "hosts/pc1.conf", text }, names: ["pc1.conf"] });
const faultsOf = (text) => judge([base, withOwn(text).own], { ...JUDGE, strict: false }).faults;
const WHOLE = "SUSPEND = false\nSTART = false\n";

/** Each request sees the given looks in turn, and then the last for good. It gives the text of the host's file. */
function server() {
  let looks = [];
  const folder = { look: () => (looks.length > 1 ? looks.shift() : looks[0]) };
  const journal = new Journal(() => undefined);
  const lastGood = new LastGood(temporaryFolder(), "/served", journal);
  const answers = new Answers(folder, lastGood, { ...JUDGE, strict: false }, journal);
  return async (host, ...seen) => {
    looks = seen;
    return (await answers.for(host)).parts[1]?.text;
  };
}

test.each([
  ["if $(IsWindows)\nSTART = (1 +\nendif", /^hosts.pc1.conf:2: .*expression-syntax/],
  ["if $(IsLinux)\nelse\nerror : no\nendif", /^hosts.pc1.conf:3: .*error-statement/],
  ["LOCAL_CONFIG_FILE = other.conf", /^hosts.pc1.conf:1: .*unchecked/],
  ["master.local_config_dir = more", /^hosts.pc1.conf:1: .*unchecked/],
])("%j is refused", (text, fault) => {
  expect(faultsOf(text)).toEqual([expect.stringMatching(fault)]);
});

test.each(["if $(IsWindows)\nSTART = false\nendif", "LOCAL_CONFIG_FILE ="])("%j passes", (text) => {
  expect(faultsOf(text)).toEqual([]);
});

test("half of a file is not served, though it is valid", async () => {
  expect(await server()("pc1", withOwn("SUSPEND = false\n"), withOwn(WHOLE))).toBe(WHOLE);
});

test("a file that an editor has taken away for a moment still counts", async () => {
  const ask = server();
  await ask("pc2", { base, names: ["pc1.conf"] });
  expect(await ask("pc1", { base, names: ["pc1.conf~"] }, withOwn(WHOLE))).toBe(WHOLE);
});

test("a file that never comes to rest is passed over for the last good one", async () => {
  const ask = server();
  await ask("pc1", withOwn(WHOLE));
  expect(await ask("pc1", ...[1, 2, 3, 4, 5].map((value) => withOwn(`RANK = ${value}\n`)))).toBe(WHOLE);
});
