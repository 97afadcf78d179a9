import { chmodSync, chownSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Diagnostic } from "../../rules/rule";
import { encodeFile } from "../../text/decode";
import { UserError } from "../../text/errors";
import type { Source } from "../../text/source";
import { complain } from "../output";

/** Rewrites the files, each in the encoding that it had. Returns the findings that it mended. */
export function applyFixes(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  // A hint's fix is a matter of taste, which is for a person to judge.
  const fixable = diagnostics.filter(({ fix, severity }) => fix && (severity === "error" || severity === "warning"));
  // A file that links reach by several paths is rewritten once a round.
  const sources = new Map(
    [...new Set(fixable.map(({ source }) => source))].map((each) => [realpathSync(each.path), each]),
  );
  return [...sources.values()].flatMap((source) =>
    fixFile(
      source,
      fixable.filter((each) => each.source === source),
    ),
  );
}

function fixFile(source: Source, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const encoding = source.encoding ?? "utf-8";
  if (!readFileSync(source.path).equals(encodeFile(source.text, encoding))) {
    const cause = "it has just changed, or would not be saved byte for byte. Save it as UTF-8, and try again";
    complain(`Left ${path.relative(".", source.path)} as it is: ${cause}.`);
    return [];
  }
  const fixed: Diagnostic[] = [];
  let text = "";
  let at = 0;
  for (const diagnostic of diagnostics.toSorted((a, b) => a.span.start - b.span.start)) {
    // Of two that overlap, the second is judged again in the next round.
    if (diagnostic.span.start < at || !diagnostic.fix) continue;
    text += source.text.slice(at, diagnostic.span.start) + diagnostic.fix.text;
    at = diagnostic.span.end;
    fixed.push(diagnostic);
  }
  replaceFile(source.path, encodeFile(text + source.text.slice(at), encoding));
  return fixed;
}

/** A daemon that reads the file meanwhile gets the old text or the new, never half of it. */
function replaceFile(link: string, bytes: Uint8Array): void {
  const file = realpathSync(link);
  // HTCondor passes over a name that begins with a dot.
  const draft = path.join(path.dirname(file), `.${path.basename(file)}.${process.pid}`);
  try {
    const { mode, uid, gid } = statSync(file);
    writeFileSync(draft, bytes, { flag: "wx", mode, flush: true });
    chownSync(draft, uid, gid);
    chmodSync(draft, mode);
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw new UserError(`Cannot rewrite ${link}, so it is as it was. Run this as its owner.\n${String(error)}`);
  }
}
