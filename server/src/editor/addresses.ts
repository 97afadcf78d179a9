/** The URIs of files, and of the read-only documents that the server makes up. */
import path from "node:path";
import { URI } from "vscode-uri";

const SCHEME = "poolkeeper";

export type MadeUp =
  | { readonly kind: "template"; readonly category: string; readonly name: string }
  /** `file` is the path of any file of the configuration. */
  | { readonly kind: "effective"; readonly daemon: string; readonly file: string }
  /** `file` is the path of a submit file. */
  | { readonly kind: "job"; readonly file: string };

/** A document that is not on the disk has its URI for a path. */
export function pathOf(uri: string): string {
  const parsed = URI.parse(uri);
  return parsed.scheme === "file" ? parsed.fsPath : uri;
}

export function isOnDisk(file: string): boolean {
  return path.isAbsolute(file);
}

export function uriOfPath(file: string): string {
  return isOnDisk(file) ? URI.file(file).toString() : file;
}

export function uriOfMadeUp(document: MadeUp): string {
  const query = document.kind === "template" ? undefined : document.file;
  return URI.from({ scheme: SCHEME, path: `/${document.kind}/${fileNameOf(document)}`, query }).toString();
}

/** Its ending gives the document its language. */
function fileNameOf(document: MadeUp): string {
  if (document.kind === "job") return `${path.parse(document.file).name}.job.ad`;
  return `${document.kind === "template" ? `${document.category}.${document.name}` : `${document.daemon}.effective`}.condor_config`;
}

export function madeUpAt(uri: string): MadeUp | undefined {
  const { scheme, path: route, query } = URI.parse(uri);
  if (scheme !== SCHEME) return undefined;
  const [, kind, first = "", second = ""] = route.split(/[/.]/);
  if (kind === "template") return { kind, category: first, name: second };
  if (kind === "job") return { kind, file: query };
  return kind === "effective" ? { kind, daemon: first, file: query } : undefined;
}
