import type { Uri } from "vscode";

/** A dialog may also offer a virtual folder, whose path would mean some other place on the disk. */
export function onDisk(uri: Uri): string {
  if (uri.scheme === "file") return uri.fsPath;
  throw new Error(
    `${uri.toString(true)} is not on the disk of the machine that has the workspace. Choose a place there.`,
  );
}
