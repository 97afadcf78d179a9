import { expect, test } from "vitest";
import { differencesFrom, digestsOf } from "../../../../server/src/provision/controller/differences";
import { thisCopy } from "../../../../server/src/provision/controller/lease/holder";

const holder = thisCopy({});
const duty = (settings, pool = {}) => ({ settings: { caps: { pilots: 1 }, ...settings }, pool: { settings: pool } });
const report = { by: holder.id, settings: digestsOf(duty({ schedd: "ap.test", makeRoom: {} })) };

test("the way to the daemons is no difference", () => {
  expect(differencesFrom(duty({ ssh: "ap.test", makeRoom: {} }, { ssh: "ap.test" }), holder, report)).toBeUndefined();
});

test("fields that were changed, added or taken out are named", () => {
  const ours = duty({ caps: { pilots: 2 }, interval: 5 }, { readOnly: true });
  expect(differencesFrom(ours, holder, report).settings).toEqual(["caps", "interval", "readOnly", "makeRoom"]);
});

test("an earlier holder's report says nothing of this one's settings", () => {
  const other = { ...holder, id: "next", release: "0.0.1" };
  expect(differencesFrom(duty({}), other, report)).toEqual({ settings: [], release: holder.release });
});
