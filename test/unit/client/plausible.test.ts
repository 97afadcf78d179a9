import { expect, test } from "vitest";
import { mayBeKnob } from "../../../client/src/knob-filter";
import { isPlausible } from "../../../client/src/plausible";
import { knobsOf } from "../../../server/src/catalog/knobs";
import { NEWEST } from "../../../server/src/catalog/release";
import { looksLikeConfig } from "../../../server/src/config/recognise";

test.each([
  "SOME_NAME = value\n",
  "MAX_WIDGETS = 3\nLOG = /tmp/app\n",
  "DB_HOST = db\nDB_PORT = 5432\nMAX_CONNECTIONS = 10\nLOG_LEVEL = info\nENABLE_CACHE = true\n",
  "APP_NAME = shop\nAPP_PORT = 80\nSECRET_KEY = x\nTMP_DIR = /tmp\n",
  "TMP_DIR=/tmp\n",
  "vm.swappiness = 10\n",
  "Ask why the schedd of our HTCondor pool is slow.\n",
])("%j starts no server", (text) => {
  expect(isPlausible(text)).toBe(false);
});

test.each([
  "NUM_CPUS = 4\r\nMEMORY = 1024\r\nOUR_OWN = 1\r\n",
  "MASTER.UPDATE_INTERVAL = 60\n",
  "SLOT12_USER = nobody\n",
  "SEC_READ_INTEGRITY = REQUIRED\n",
  "GROUP_QUOTA_physics.cms = 10\n",
  "JOB_TRANSFORM_Ours @=end\n  SET Ours 1\n@end\n",
  "START = true\n",
  "use ROLE : Execute\n",
  "executable = /bin/true\nqueue\n",
])("%j is put to the server", (text) => {
  expect(isPlausible(text)).toBe(true);
});

test("no knob by which the server would know a file is ruled out", () => {
  const texts = knobsOf(NEWEST).map(({ name }) => `${name} = 1\n`);
  const known = texts.filter((text) => looksLikeConfig("site.conf", () => text));
  expect(known.length).toBeGreaterThan(1000);
  expect(known.filter((text) => !isPlausible(text))).toEqual([]);
});

test("the filter is not so full that it lets other names through", () => {
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const others = letters.flatMap((first) => letters.map((second) => `APP${first}_OPTION${second}`));
  expect(others.filter(mayBeKnob).length / others.length).toBeLessThan(0.03);
});
