import { isAttributeName } from "../catalog/attributes";

const OURS = /\.(?:ads?|classads?)$/i;
/** AsciiDoc has `.ad` too, and Ada `.ads`. */
const ANOTHER_LANGUAGE = /^(?:=+ \w|(?:private )?(?:package|with|generic|pragma)\b(?!\s*=))/m;
const MAY_BE_ADS = /\.(?:json|txt|out|long|dump|node_status|conf|config)$|^\.?[^.]+$/i;
const OLD_LINE = /^([A-Za-z_]\w*) = \S/;
const BRACKETED_AD = /^(?:\s|(?:\/\/|#)[^\n]*\n)*\{?\s*\[\s*[A-Za-z_]\w*\s*=[^=][^]*;/;
const JSON_ADS = /^\s*\[?\s*\{\s*"/;
const JSON_NAME = /"([A-Z]\w*)"\s*:/g;
const ENOUGH_TO_TELL = 20_000;
/** `Name`, `Owner` and `State` could be anybody's. */
const TELLING_NAMES = 8;

/** Whether a file holds ClassAds, by its name or else by its content. */
export function looksLikeAds(path: string, readText: () => string): boolean {
  const name = path.split(/[\\/]/).at(-1) ?? "";
  if (!OURS.test(name) && !MAY_BE_ADS.test(name)) return false;
  const text = readText().slice(0, ENOUGH_TO_TELL);
  if (OURS.test(name)) return !ANOTHER_LANGUAGE.test(text);
  if (BRACKETED_AD.test(text)) return true;
  return areAttributes(JSON_ADS.test(text) ? [...text.matchAll(JSON_NAME)].map(([, key = ""]) => key) : oldNames(text));
}

/** None, if any whole line is not as HTCondor's tools write it, or has a macro as configuration would. */
function oldNames(text: string): string[] {
  const lines = text.split(/\r?\n/).slice(0, -1);
  const written = lines.filter((line) => line.trim() !== "" && !/^(?:#|-- |\*\*\*)/.test(line));
  const names = written.flatMap((line) => (/^[^"]*\$\(/.test(line) ? [] : (OLD_LINE.exec(line)?.[1] ?? [])));
  // Knobs are written in capitals, and submit commands in small letters.
  return names.length === written.length ? names.filter((each) => /^[A-Z].*[a-z]/.test(each)) : [];
}

function areAttributes(names: readonly string[]): boolean {
  const distinct = [...new Set(names)];
  const known = distinct.filter(isAttributeName).length;
  return known >= TELLING_NAMES && 3 * known >= distinct.length;
}
