// Top to bottom. A layer may import from those below it, and folders on one line may not import each other.
const LAYERS = [
  ["cli"],
  ["lsp"],
  ["editor"],
  ["provision"],
  ["recipes"],
  ["pools"],
  ["tools"],
  ["rules"],
  ["match"],
  ["config", "submit"],
  ["macro"],
  ["classad"],
  ["catalog"],
  ["text"],
];
const folders = (names) => `^server/src/(${names.join("|")})/`;
const PURE = folders(LAYERS.slice(LAYERS.findIndex(([name]) => name === "rules")).flat());
const PROTOCOL = "^server/src/lsp/protocol/";
const WEBVIEW = "^client/src/dashboard/webview/";

const layering = LAYERS.flatMap((peers, depth) =>
  peers.map((name) => ({
    name: `${name}-imports-point-down`,
    from: { path: folders([name]) },
    to: { path: folders(LAYERS.slice(0, depth + 1).flat()), pathNot: folders([name]) },
  })),
);

const forbidden = [
  ...layering,
  { name: "no-cycles", from: {}, to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } } },
  { name: "pure-layers-do-no-io", from: { path: PURE }, to: { dependencyTypes: ["core"], pathNot: "^(path|buffer)$" } },
  {
    name: "pure-layers-know-no-editor",
    from: { path: PURE },
    to: { path: "vscode" },
  },
  {
    name: "only-tools-start-programs",
    from: { path: "^(client|server)/", pathNot: folders(["tools"]) },
    to: { path: "^child_process$" },
  },
  { name: "client-sees-only-the-protocol", from: { path: "^client/" }, to: { path: "^server/", pathNot: PROTOCOL } },
  {
    name: "a-webview-takes-only-types-from-outside",
    from: { path: WEBVIEW },
    to: { pathNot: WEBVIEW, dependencyTypesNot: ["type-only"] },
  },
  {
    name: "protocol-takes-only-types-from-the-server",
    from: { path: PROTOCOL },
    to: { path: "^server/", pathNot: PROTOCOL, dependencyTypesNot: ["type-only"] },
  },
  { name: "server-never-sees-the-client", from: { path: "^server/" }, to: { path: "^(client/|vscode$)" } },
];

module.exports = {
  forbidden: forbidden.map((rule) => ({ ...rule, severity: "error" })),
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["node", "import", "require", "default"] },
  },
};
