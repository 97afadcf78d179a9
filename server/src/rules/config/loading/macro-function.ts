import type { ConfigRule } from "../subject";
import { reporting } from "./faults";

export const macroFunction: ConfigRule = {
  code: "macro-function",
  severity: "error",
  title: "A `$FUNCTION()` that cannot be worked out",
  explanation:
    "A daemon exits when it needs the value. A function takes a macro's bare name, as in `$INT(CORES)`, and " +
    "not `$INT($(CORES))`.",
  example: { wrong: "CORES = many\nNUM_CPUS = $INT(CORES)\n", right: "CORES = 2 * 4\nNUM_CPUS = $INT(CORES)\n" },
  check: reporting("function"),
};
