import { stockSchema } from "../../../../server/src/pools/settings/interactive";
import { demandAt } from "../../../../server/src/provision/interactive/schedule";

export const at = (time) => Date.parse(time) / 1000;
/** A Wednesday. */
export const NOON = at("2026-01-07T12:00Z");
export const LIFE = 3600;

export const settingsOf = (fields) =>
  stockSchema.parse({ name: "nb", account: "hub", timeZone: "UTC", sizes: [{ count: 2 }], ...fields });

/** Each placeholder is ready, and of the first size, unless it says otherwise. */
export function worldOf(fields, queued = [], rest = {}) {
  const settings = settingsOf(fields);
  const [{ key: shape, size }] = demandAt(settings, NOON, 0);
  const usual = { owner: "hub", shape, size, state: "ready", since: NOON, until: NOON + LIFE, secondsRun: 0 };
  const placeholders = queued.map((each, index) => ({ id: `${index + 1}.0`, ...usual, ...each }));
  return { now: NOON, settings, lifeSeconds: LIFE, intervalSeconds: 30, placeholders, newer: [], endings: [], ...rest };
}
