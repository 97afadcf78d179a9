/** `$F(path)`: the parts of a path that the letters after the F choose. */

/** `suffix` is taken off the name in place of its extension, as `$BASENAME(path, suffix)` does. */
export function fileNameParts(quotedPath: string, letters: string, suffix?: string): string {
  const has = (letter: string) => letters.toLowerCase().includes(letter);
  const unquoted = quotedPath.replace(/^(["'])(.*)\1$/s, "$2");
  const path = has("u") ? unquoted.replaceAll("\\", "/") : has("w") ? unquoted.replaceAll("/", "\\") : unquoted;

  // As on Linux, where a backslash does not end a folder's name.
  const nameStart = path.lastIndexOf("/") + 1;
  const [folder, file] = [path.slice(0, nameStart), path.slice(nameStart)];
  const hasSuffix = suffix !== undefined && file.toLowerCase().endsWith(suffix.toLowerCase());
  const dot = hasSuffix ? file.length - suffix.length : file.lastIndexOf(".") > 0 ? file.lastIndexOf(".") : file.length;
  const [name, extension] = [file.slice(0, dot), hasSuffix ? "" : file.slice(dot)];

  const parents = letters.replace(/[^d]/gi, "").length;
  const start =
    parents > 0
      ? folder
          .split(/(?<=[/\\])/)
          .slice(-parents)
          .join("")
      : has("p")
        ? folder
        : "";
  let result: string;
  if (has("n") || (has("x") && start !== "")) result = start + name + (has("x") ? extension : "");
  else if (has("x")) result = has("b") ? extension.slice(1) : extension;
  else if (parents > 0 || has("p")) result = has("b") ? start.slice(0, -1) : start;
  else result = path;

  const quote = has("q") ? (has("a") ? "'" : '"') : "";
  return quote + result + quote;
}
