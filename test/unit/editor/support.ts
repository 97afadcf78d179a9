import path from "node:path";
import { TextDocument } from "vscode-languageserver-textdocument";
import { Vocabulary } from "../../../server/src/catalog/vocabulary";
import { uriOfPath } from "../../../server/src/editor";
import { configurationOf, filesOf, HOME } from "../../support/configuration";
import { cursorIn, mark, unmark } from "../../support/marks";

/** A root file that reads `config.d`. */
export const ROOT = "LOCAL_CONFIG_DIR = /etc/condor/config.d\nLOCAL_CONFIG_FILE =\n";

const mapTexts = (example, change) =>
  Object.fromEntries(Object.entries(filesOf(example)).map(([name, text]) => [name, change(text, name)]));

export const uriOf = (name) => uriOfPath(path.resolve(HOME, name));

/** The file that has the cursor, or else the first, and the cursor's offset: what a feature takes. */
export function at(example, { site, ...options } = {}) {
  const entries = Object.entries(filesOf(example));
  const [focus, marked] = entries.find(([, text]) => text.includes("‸")) ?? entries[0];
  const configuration = configurationOf(mapTexts(example, unmark), { focus, ...options });
  const file = configuration.reading.files.find(({ source }) => source.path === path.resolve(HOME, focus));
  return [{ ...file, configuration, vocabulary: new Vocabulary(configuration.release, site) }, cursorIn(marked)];
}

const documentOf = (text) => TextDocument.create("", "", 0, unmark(text));

/** The files with their own marks, and with the locations marked instead. They should be equal. */
export function marksOf(example, locations) {
  const expected = mapTexts(example, (text) => text.replace("‸", ""));
  const actual = mapTexts(example, (text, name) => {
    const document = documentOf(text);
    const spans = locations
      .filter(({ uri }) => uri === uriOf(name))
      .map(({ range }) => ({ start: document.offsetAt(range.start), end: document.offsetAt(range.end) }));
    return mark(unmark(text), ...spans);
  });
  return { actual, expected };
}

/** The files' texts after a workspace edit. */
export function edited(example, { changes }) {
  return Object.values(
    mapTexts(example, (text, name) => TextDocument.applyEdits(documentOf(text), changes[uriOf(name)] ?? [])),
  );
}
