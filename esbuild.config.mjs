import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { context } from "esbuild";

/** esbuild leaves these in patterns, and a single one makes V8 hold and scan the whole source at two bytes a character. */
const inAscii = (code) =>
  code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** A string is passed over much faster than the same data as code, and most runs never use the catalogue. */
const dataAsText = {
  name: "data-as-text",
  setup: (build) =>
    build.onLoad({ filter: /catalog[\\/]data[\\/].*\.json$/ }, async ({ path }) => {
      const compact = JSON.stringify(JSON.parse(await readFile(path, "utf8")));
      return { contents: `export default JSON.parse(${JSON.stringify(compact)})` };
    }),
};

/** esbuild writes in place, and a command that started meanwhile would read half a bundle. */
const replaceWhole = {
  name: "replace-whole",
  setup: (build) =>
    build.onEnd(async ({ outputFiles = [] }) => {
      for (const { path, text } of outputFiles) {
        const draft = `${path}.${process.pid}`;
        await mkdir(dirname(path), { recursive: true });
        await writeFile(draft, path.endsWith(".js") ? inAscii(text) : text, {
          mode: text.startsWith("#!") ? 0o755 : 0o644,
        });
        await rename(draft, path);
      }
    }),
};

const shared = {
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  // The CommonJS build of jsonc-parser loads its parts in a way that a bundler cannot follow.
  mainFields: ["module", "main"],
  // Recipes and launchers carry scripts.
  loader: { ".sh": "text", ".ps1": "text" },
  // Every run of the command parses the whole bundle first. Names are kept, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 400,
  sourcemap: "linked",
  logLevel: "warning",
  write: false,
  plugins: [dataAsText, replaceWhole],
};

const bundles = [
  { entryPoints: ["client/src/extension.ts"], outfile: "dist/extension.js", external: ["vscode"] },
  // One bundle is both the command and, as `poolkeeper lsp`, the extension's language server.
  { entryPoints: ["server/src/cli/main.ts"], outfile: "dist/poolkeeper.js", banner: { js: "#!/usr/bin/env node" } },
  // The dashboard's page runs in a webview.
  {
    entryPoints: ["client/src/dashboard/webview/main.ts", "client/src/dashboard/webview/style.css"],
    outdir: "dist",
    entryNames: "dashboard",
    platform: "browser",
    target: "chrome122",
    format: "iife",
    // Its content security policy would refuse one.
    sourcemap: false,
  },
];

for (const bundle of bundles) {
  const builder = await context({ ...shared, ...bundle });
  if (process.argv.includes("--watch")) {
    await builder.watch();
  } else {
    await builder.rebuild();
    await builder.dispose();
  }
}
