import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { unpackOnHost } from "../../../server/src/tools/host-files";
import { localTransport } from "../../../server/src/tools/local-transport";
import { Runner } from "../../../server/src/tools/runner";
import { tarball } from "../../../server/src/tools/tarball";
import { temporaryFolder } from "../../support/temporary-folder";

const files = new Map([0, 1, 511, 512, 70_000].map((size) => [`${size}.iso`, Buffer.alloc(size, `${size}`)]));
const runner = new Runner(localTransport(process.env), { readOnly: false });
const unpack = (folder, input) => runner.run({ ...unpackOnHost("here", folder, "5 seeds"), input });

test("the system's tar unpacks it, for the owner alone, and dated now", async () => {
  const folder = join(temporaryFolder({}), "new/seeds");
  await unpack(folder, tarball(files));
  expect(new Map(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]))).toEqual(files);
  const { mode, mtimeMs } = statSync(join(folder, "1.iso"));
  expect([mode & 0o777, statSync(folder).mode & 0o777]).toEqual([0o600, 0o700]);
  expect(mtimeMs).toBeGreaterThanOrEqual(statSync(join(folder, "..")).mtimeMs);
});

test("a transfer that was cut off fails", async () => {
  await expect(unpack(temporaryFolder({}), tarball(files).subarray(0, -20))).rejects.toThrow("Could not write 5 seeds");
});
