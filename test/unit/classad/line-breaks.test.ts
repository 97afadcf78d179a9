import { expect, test } from "vitest";
import { AdReader, readAds } from "../../../server/src/classad/ad-reader";
import { Projection } from "../../../server/src/classad/dump/projection";

/** As HTCondor prints it: only quotes are escaped. */
const adWith = (reason) => `A = 1\nReason = "${reason.replaceAll('"', '\\"')}"\nName = "n"\nZ = 2\n\n`;

test.each(["a\nb", "\n", "a\n\nB = 1\n", 'a"\nb', 'a"\nb\\', "a\\", "a\n\nb\\", 'x"\nName = "forged', "a\n*** b\n# c"])(
  "-long keeps the string %j whole, wherever the input is cut",
  (reason) => {
    const pad = `Pad = "${"x".repeat(5000)}"\n\n`;
    const bytes = Buffer.from(pad + adWith(reason).repeat(2));
    for (let cut = pad.length; cut <= bytes.length; cut++) {
      const reader = new AdReader();
      for (const part of [bytes.subarray(0, cut), bytes.subarray(cut)]) reader.push(part);
      const read = reader.end().map((ad) => [ad.string("Reason"), ad.string("Name")]);
      expect(read.slice(1)).toEqual(Array(2).fill([reason, "n"]));
    }
    expect(readAds(adWith(reason), { projection: new Projection(["Name"]) })).toHaveLength(1);
  },
);

test("a string that ends in a backslash may end the input", () => {
  expect(readAds('A = "x\\"\n\nB = 1\n\n').map((ad) => ad.string("A"))).toEqual(["x\\", undefined]);
});

test("the lines within a string count, and a forgotten quote is still found", () => {
  const fault = expect.objectContaining({ line: 7, message: expect.stringContaining("never closed") });
  expect(() => readAds(`${adWith("a\nb")}B = "open\nC = "c"\n\n`)).toThrow(fault);
});
