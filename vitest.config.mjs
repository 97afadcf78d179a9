import { defineConfig } from "vitest/config";

// As esbuild does for the bundles.
const scriptsAsText = {
  name: "scripts-as-text",
  transform: (text, path) => (/\.(sh|ps1)$/.test(path) ? `export default ${JSON.stringify(text)};` : undefined),
};

const project = (name, options) => ({
  plugins: [scriptsAsText],
  test: { name, include: [`test/${name}/**/*.test.{ts,mjs}`], ...options },
});
const MINUTE = 60_000;
/** These boot guests, which takes minutes, so they run only where the command line names them. */
const BOOTS = process.argv.some((word) => word.includes("live/vm"));
/** Live tests mostly wait for daemons, so two files at once fit on any machine. Emulated guests take all its cores. */
const LIVE = { maxWorkers: BOOTS ? 1 : 2, exclude: BOOTS ? [] : ["test/live/vm*"], sequence: { groupOrder: 1 } };

export default defineConfig({
  test: {
    globalSetup: "test/setup/build.mjs",
    projects: [
      project("unit", { testTimeout: MINUTE }),
      project("differential", { testTimeout: 10 * MINUTE, hookTimeout: 3 * MINUTE }),
      project("live", { testTimeout: 3 * MINUTE, hookTimeout: 3 * MINUTE, ...LIVE }),
    ],
  },
});
