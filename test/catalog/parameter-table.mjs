// Reads param_info.in, which is compiled into every HTCondor program as its defaults and templates.

export const TABLE_PATH = "src/condor_utils/param_info.in";

/** Each `[NAME]` with its `key=value` and `key : @tag` properties. */
function sectionsOf(text) {
  const sections = [];
  const lines = text.split(/\r?\n/);
  for (let at = 0; at < lines.length; at++) {
    const name = /^\s*\[(.+?)\]\s*$/.exec(lines[at])?.[1];
    const [, key, sign, value] = /^\s*(\w+)\s*([:=])\s*(.*?)\s*$/.exec(lines[at]) ?? [];
    if (name) sections.push({ name });
    else if (sign === "=") sections.at(-1)[key] = value;
    else if (sign === ":") {
      const end = lines.findIndex((line, index) => index > at && line.trim() === value);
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

export function parseTable(text) {
  const sections = sectionsOf(text);
  return {
    parameters: sections.filter(({ name }) => !name.startsWith("$")),
    templates: sections
      .filter(({ name }) => name.startsWith("$"))
      .map((section) => ({ name: section.name.slice(1).replace(".", ":"), lines: statementsOf(section.default) })),
  };
}
