import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const PURE_LAYERS = "server/src/{rules,match,config,submit,macro,classad,catalog,text}/**";
const INJECT = "From rules/ down there is no I/O and no clock. Take it as a parameter.";
const WEBVIEW = "client/src/dashboard/webview/**";

/** One compilation checks all source, so the compiler knows the globals of both worlds everywhere. */
const onlyIn = (here, there, message) => Object.keys(here).flatMap((name) => (name in there ? [] : { name, message }));
const BROWSER_ONLY = onlyIn(globals.browser, globals.node, "Only a webview has this.");
const NODE_ONLY = onlyIn(globals.node, globals.browser, "A webview does not have this.");

export default defineConfig(
  { ignores: ["dist", "test-results"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["{client,server}/src/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true, allowBoolean: true }],
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "no-restricted-globals": ["error", ...BROWSER_ONLY],
    },
  },
  {
    files: [`${WEBVIEW}/*.ts`],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-globals": ["error", ...NODE_ONLY],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text from ads must stay text.",
        })),
      ],
    },
  },
  {
    files: [PURE_LAYERS],
    rules: {
      "no-restricted-globals": [
        "error",
        ...BROWSER_ONLY,
        ...["process", "setTimeout", "fetch"].map((name) => ({ name, message: INJECT })),
      ],
      "no-restricted-properties": [
        "error",
        { object: "Date", property: "now", message: INJECT },
        { object: "Math", property: "random", message: INJECT },
      ],
    },
  },
  { files: ["test/**/*.ts"], extends: [typescript.configs.recommended] },
);
