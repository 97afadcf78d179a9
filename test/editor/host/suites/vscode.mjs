import { createRequire } from "node:module";

// The extension host offers its API to `require` only.
export default createRequire(import.meta.url)("vscode");
