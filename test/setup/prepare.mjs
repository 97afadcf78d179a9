// npm runs this before it packs the command or installs it from git, and at the end of `npm ci`.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { installDependencies, PROJECT } from "./dependencies.mjs";

// A fresh clone has no bundler, and neither has the one that `npm install --global` makes of a git URL.
if (!existsSync(join(PROJECT, "node_modules/esbuild"))) await installDependencies();
await import("../../esbuild.config.mjs");
