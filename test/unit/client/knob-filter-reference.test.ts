import { expect, test } from "vitest";
import { bitsOf, FILTER_BITS } from "../../../client/src/knob-filter";
import { loadEntries } from "../../../server/src/catalog/knob-data";
import { isFree, wordsFor } from "../../../server/src/catalog/name-parts";

/** Each way to spell the first two words. None, if the site chooses one of them. */
function beginningsOf(name) {
  const beginning = name.split("_", 2).join("_");
  const [part] = /<[^>]+>/.exec(beginning) ?? [];
  if (!part) return [beginning];
  const words = isFree(part) ? [] : (wordsFor(part) ?? ["1"]);
  return words.flatMap((word) => beginningsOf(beginning.replace(part, word)));
}

test("the client's filter is the catalogue's", async () => {
  const filter = Buffer.alloc(FILTER_BITS / 8);
  const beginnings = [...loadEntries().values()].flatMap(({ name, loose }) => (loose ? [] : beginningsOf(name)));
  for (const bit of beginnings.flatMap(bitsOf)) filter[bit >> 3] |= 1 << (bit & 7);
  await expect(`"${filter.toString("base64")}"\n`).toMatchFileSnapshot("../../../client/src/knob-filter.json");
});
