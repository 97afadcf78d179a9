import { readFileSync } from "node:fs";

/** An escape, or a tab stop: `$1`, `${1}`, `${1:default}` or `${1|first,second|}`. Any other `$` is a mistake. */
const PIECE = /\\([$}\\])|\$(\d+)|\$\{(\d+)(?::((?:\\.|[^\\}$])*)|\|([^|]*)\|)?\}|\$/g;

/** The text that VS Code inserts when every default is accepted. */
export function fill(body) {
  const template = `${body.join("\n")}\n`;
  const defaults = new Map([["0", ""]]);
  for (const [, , , stop, text, choices] of template.matchAll(PIECE)) {
    const value = text?.replace(/\\([$}\\])/g, "$1") ?? choices?.split(",")[0];
    if (value !== undefined && !defaults.has(stop)) defaults.set(stop, value);
  }
  return template.replace(PIECE, (piece, escaped, bare, braced) => {
    const value = escaped ?? defaults.get(bare ?? braced);
    if (value === undefined) throw new Error(`"${piece}" has no default. Give it one, or escape the dollar sign.`);
    return value;
  });
}

function filledSnippets(language) {
  const snippets = JSON.parse(readFileSync(new URL(`../../snippets/${language}.json`, import.meta.url), "utf8"));
  return Object.fromEntries(Object.values(snippets).map(({ prefix, body }) => [prefix, fill(body)]));
}

/** By prefix. */
export const CONFIG_SNIPPETS = filledSnippets("condor-config");

/** By prefix, each as a whole submit file: a lone queue statement gets a job to queue. */
export const SUBMIT_SNIPPETS = Object.fromEntries(
  Object.entries(filledSnippets("condor-submit")).map(([prefix, text]) => [
    prefix,
    text.startsWith("queue") ? `executable = run.sh\narguments = $(sample) $(seed:0)\n${text}` : text,
  ]),
);

/** The files that the submit snippets name. */
export const JOB_FILES = { "run.sh": "#!/bin/sh\n", "input.dat": "1\n", "root.qcow2": "QFI" };
