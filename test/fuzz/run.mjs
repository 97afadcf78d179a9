// The targets import the product's TypeScript, which Node 20 cannot load, so the campaign is bundled first.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { rm } from "node:fs/promises";
import { build } from "esbuild";

const outfile = resolve(`test-results/fuzz/campaign-${process.pid}.cjs`);
await build({
  entryPoints: ["test/fuzz/campaign.mjs"],
  outfile,
  bundle: true,
  platform: "node",
  mainFields: ["module", "main"],
  sourcemap: "inline",
});
process.setSourceMapsEnabled(true);
try {
  await import(pathToFileURL(outfile));
} finally {
  await rm(outfile);
}
