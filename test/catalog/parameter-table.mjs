// Reads param_info.in, which is compiled into every HTCondor program as its defaults and templates.

export const TABLE_PATH = "src/condor_utils/param_info.in";

/** Each `[NAME]` with its `key=value` and `key : @tag` properties. */
function sectionsOf(text) {
  const sections = [];
  const lines = text.split(/\r?\n/);
  for (let at = 0; at < lines.length; at++) {
    const name = /^\s*\[(.+?)\]\s*$/.exec(lines[at])?.[1];
    const [, key, sign, value] = /^\s*(\w+)\s*([:=])\s*(.*)$/.exec(lines[at]) ?? [];
    if (name) sections.push({ name });
    // HTCondor keeps the spaces at the end of a default, and they show when a site adds to it.
    else if (sign === "=") sections.at(-1)[key] = key === "default" ? value : value.trim();
    else if (sign === ":") {
      const end = lines.findIndex((line, index) => index > at && line.trim() === value.trim());
      sections.at(-1)[key] = lines.slice(at + 1, end).join("\n");
      at = Math.max(at, end);
    }
  }
  return sections;
}

export function statementsOf(text) {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));
}

/** Some defaults are C macros. These are their values in a Linux build with Kerberos and SciTokens. */
const METHODS = "FS,IDTOKENS,KERBEROS,SCITOKENS,SSL";
const BUILD_MACROS = {
  HAVE_EXT_KRB5: "1",
  SEC_STD_AUTH_METHOD_NAMES: METHODS,
  SEC_STD_READ_AUTH_METHOD_NAMES: `${METHODS},CLAIMTOBE`,
};

export const defaultOf = (parameter) => BUILD_MACROS[parameter.macro] ?? parameter.default ?? "";

export function parseTable(text) {
  const sections = sectionsOf(text);
  return {
    parameters: sections.filter(({ name }) => !name.startsWith("$")),
    templates: sections
      .filter(({ name }) => name.startsWith("$"))
      .map((section) => ({ name: section.name.slice(1).replace(".", ":"), lines: statementsOf(section.default) })),
  };
}
