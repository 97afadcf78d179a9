// npm runs this before it packs the command or installs it from git, and at the end of `npm ci`.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { installDependencies, PROJECT } from "./dependencies.mjs";

const { npm_config_cache: cache, npm_config_global: global, npm_config_install_links: copies } = process.env;

// npm would report success, and leave a link to the clone in its cache, which it then deletes.
if (global === "true" && copies !== "true" && cache && PROJECT.startsWith(cache)) {
  console.error("npm cannot install Poolkeeper globally from git without --install-links. Add that, and try again.");
  process.exit(1);
}

// A fresh clone has no bundler, and neither has the one that `npm install --global` makes of a git URL.
if (!existsSync(join(PROJECT, "node_modules/esbuild"))) await installDependencies();
await import("../../esbuild.config.mjs");
