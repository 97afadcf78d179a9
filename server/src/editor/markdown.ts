/** Text from files and settings enters Markdown only through these, so that it can never become a link or an image. */

export function quote(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, "\\$&").replace(/\s+/g, " ");
}

export function link(label: string, uri: string): string {
  return `[${quote(label)}](${uri})`;
}

/** Its fence is longer than any that the text holds. */
export function codeBlock(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}condor-config\n${text}\n${fence}`;
}

export function paragraphs(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
