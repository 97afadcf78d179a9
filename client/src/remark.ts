import { type InputBoxValidationMessage, InputBoxValidationSeverity } from "vscode";
import type { Remark } from "../../server/src/lsp/protocol";
import { literal } from "./literal";

const SEVERITIES = {
  error: InputBoxValidationSeverity.Error,
  warning: InputBoxValidationSeverity.Warning,
  information: InputBoxValidationSeverity.Info,
};

/** For under an input box. Only an error keeps the box from being accepted. */
export function asValidation(remark: Remark | null | undefined): InputBoxValidationMessage | undefined {
  return remark ? { message: literal(remark.message), severity: SEVERITIES[remark.severity] } : undefined;
}
