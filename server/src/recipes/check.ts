import { formatRelease } from "../catalog/release";
import { Configuration } from "../config/configuration";
import type { FileSystem } from "../config/files";
import { checkConfiguration } from "../rules/config";
import type { Diagnostic } from "../rules/rule";
import { checkSubmit } from "../rules/submit";
import { SubmitDescription } from "../submit/description";
import { linesOf } from "../text/source";
import type { Answers } from "./fields";
import type { Judge } from "./judge";
import { idOf, type Problem } from "./problem";
import type { RecipeFile } from "./recipe";
import { leavesOf, showValue } from "./values";

/** A file's errors and warnings, as `poolkeeper check --standalone` finds them. */
export function checkFile(file: RecipeFile, answers: Answers, judge: Judge): Problem[] {
  return diagnose(file, judge)
    .filter(({ severity }) => severity === "error" || severity === "warning")
    .map((finding) => {
      const line = linesOf(finding.source).positionAt(finding.span.start).line + 1;
      const place = `${file.path}:${line} on ${file.machine}, HTCondor ${formatRelease(judge.host.release)}`;
      return { id: causeOf(finding, answers), message: `${finding.message} (${finding.code}, at ${place})` };
    });
}

function diagnose({ language, text }: RecipeFile, { host, settings }: Judge): Diagnostic[] {
  if (language === undefined) return [];
  const source = { path: "/recipe", text };
  if (language === "submit") return checkSubmit(new SubmitDescription(source, { host, files: undefined }), settings);
  const files: FileSystem = { read: (path) => (path === source.path ? source : "missing"), list: () => undefined };
  return checkConfiguration(new Configuration({ focus: source.path }, { host, files }), settings);
}

/** The longest answer that stands, as whole words, where the finding points. */
function causeOf({ source, span }: Diagnostic, answers: Answers): string {
  const standsThere = (text: string) => {
    for (let at = Math.max(0, span.start - text.length); at <= span.end; at++) {
      const around = source.text.charAt(at - 1) + source.text.charAt(at + text.length);
      if (source.text.startsWith(text, at) && !/\w/.test(around)) return true;
    }
    return false;
  };
  const [cause] = leavesOf(answers)
    .map(({ path, value }) => ({ path, text: showValue(value) }))
    .filter(({ text }) => text !== "" && standsThere(text))
    .sort((one, other) => other.text.length - one.text.length);
  return idOf(cause?.path ?? []);
}
