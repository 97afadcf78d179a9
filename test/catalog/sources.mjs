// What HTCondor's programs, scripts and manual say about knobs, file by file.

const CODE = /^src\/.*\.(?:cpp|c|h|hpp)$/;
const SCRIPT = /^(?:src|bindings)\/(?:.*\.(?:py|sh|pl|pm)|(?:.*\/)?condor_[a-z_]+|condor_scripts\/\w+)$/;
const MANUAL = /^docs\/.*\.rst$/;
/** Tests make up knobs, and the checkers name knobs because they are gone. */
const IGNORED = /tests?[/_]|_tests?\b|unit_?test|condor_upgrade_check|condor_check_config|^src\/classad\//i;

const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)')|\/\/.*|\/\*[^]*?\*\//g;
const CALL =
  /\b(?:param(?:_(boolean|boolean_crufty|integer|longlong|double|true|false|defined|defined_by_config|with_full_path|and_insert_\w+|eval_string|without_default))?)\s*\(\s*(?:[\w.:>*[\]-]+\s*,\s*)?"([A-Za-z]\w+)"\s*(?=[,)])((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)/g;
/** A name on its way to such a call: through the startd's own reader, or a variable that says what it holds. */
const HANDED_ON =
  /(?:\bconfigInsert\s*\(\s*\w+\s*,|(?:knob|param|PARAM_\w+)(?:_?name)?\s*=)\s*"([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)"(?!;\s*\w+\s*\+=)/g;
const SCRIPT_READ =
  /(?:\bparam(?:\.get\(|\[)\s*["']|condor_config_val["',]*\s+(?:-\w+\s+)*["']?)([A-Z][A-Z0-9]*_\w+)\b(?![${])/g;

const captures = (text, pattern) => [...new Set(Array.from(text.matchAll(pattern), (match) => match[1]))];
const untypedCall = (name) => ({ name, reader: "untyped", rest: "" });

function surveyCode(source) {
  const text = source.replace(STRING_OR_COMMENT, "$1");
  const calls = Array.from(text.matchAll(CALL), ([, reader = "string", name, rest]) => ({ name, reader, rest }));
  calls.push(...captures(text, HANDED_ON).map(untypedCall));
  return { calls, mentioned: captures(text, /"([A-Z][A-Z0-9]*_[A-Z0-9_]+)"/g) };
}

function surveyScript(text) {
  const credmon = captures(text, /get_credmon_config\(\s*"(\w+)"/g).map((name) => `LOCAL_CREDMON_${name}`);
  return {
    calls: [...captures(text, SCRIPT_READ), ...credmon].map(untypedCall),
    mentioned: captures(text, /["']([A-Z][A-Z0-9]*_[A-Z0-9_]+)["']/g),
  };
}

function surveyManual(text) {
  // The fields of a router's token are marked up like knobs, but in lower case.
  const documented = captures(text, /:macro-def:`([^`[]+)/g).filter((name) => /[A-Z]/.test(name));
  return { documented, templates: captures(text, /:config-template:`([^`]+>)`/g) };
}

function surveyorOf(path) {
  if (MANUAL.test(path)) return surveyManual;
  if (IGNORED.test(path)) return undefined;
  if (CODE.test(path)) return surveyCode;
  return SCRIPT.test(path) ? surveyScript : undefined;
}

/**
 * Returns a function that gives, for a tag, each file's `calls` that read a knob, the names `mentioned` in quotes
 * (which may reach such a call through a variable), and the knobs `documented` and `templates` defined. Releases share most of their files,
 * so each version of a file is read once.
 */
export function sourceSurvey(repository) {
  const surveyed = new Map();
  return (tag) => {
    const files = repository.list(tag).filter(({ path }) => surveyorOf(path));
    const unseen = new Map(files.filter(({ id }) => !surveyed.has(id)).map(({ id, path }) => [id, path]));
    for (const [id, text] of repository.contents([...unseen.keys()])) {
      // The copy lets go of the whole file, which a substring would keep in memory.
      surveyed.set(id, structuredClone(surveyorOf(unseen.get(id))(text)));
    }
    return files.map(({ id, path }) => ({
      path,
      calls: [],
      mentioned: [],
      documented: [],
      templates: [],
      ...surveyed.get(id),
    }));
  };
}
