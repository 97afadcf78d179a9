import { type Diagnostic, DiagnosticSeverity, Range } from "vscode-languageserver";
import { DIAGNOSTIC_SOURCE, fadedIn, madeUpAt, toProtocol, uriOfPath } from "../editor";
import type { Workspace } from "./workspace";

/** By URI, for every open file, and every file of a configuration that has one open. */
export function problemsIn(workspace: Workspace): Map<string, Diagnostic[]> {
  const open = workspace.openPaths().filter((file) => !madeUpAt(uriOfPath(file)));
  const isConfig = (file: string) => workspace.languageOf(file) === "config";
  const own = open.filter(isConfig).map((file) => [file, workspace.configurationAround(file)] as const);
  const beside = [...new Set(own.map(([, configuration]) => configuration))].flatMap((configuration) =>
    configuration.reading.files.map(({ source }) => [source.path, configuration] as const),
  );

  const problems = new Map<string, Diagnostic[]>();
  // An open file is judged within its own configuration, though another's may read it too.
  for (const [file, configuration] of new Map([...beside, ...own])) {
    const source = configuration.reading.files.find((each) => each.source.path === file)?.source;
    if (!source) {
      problems.set(uriOfPath(file), [warning("This file is too large for Poolkeeper to check.")]);
      continue;
    }
    const findings = workspace.findingsIn(configuration).filter((finding) => finding.source.path === file);
    problems.set(uriOfPath(file), [...findings.map(toProtocol), ...fadedIn(source, configuration)]);
  }

  for (const file of open) {
    if (!isConfig(file)) problems.set(uriOfPath(file), workspace.findingsOf(file).map(toProtocol));
  }

  const fault = open.length > 0 ? workspace.settingsFault : undefined;
  if (fault)
    problems.set(uriOfPath(fault.file), [warning(`Files are not checked by these settings. ${fault.message}`)]);
  return problems;
}

function warning(message: string): Diagnostic {
  return { range: Range.create(0, 0, 0, 1), severity: DiagnosticSeverity.Warning, source: DIAGNOSTIC_SOURCE, message };
}
