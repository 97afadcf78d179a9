/** What a name comes to in this configuration, and who made it so, as Markdown. */
import { withoutPrefix } from "../../catalog/knobs";
import type { Configuration } from "../../config/configuration";
import { hasUnknown } from "../../macro/unknown";
import type { Place } from "../../text/source";
import { historyOf, showAssignment } from "../history";
import { codeBlock, link, paragraphs, quote } from "../markdown";
import type { MacroMention } from "../mentions";
import type { OpenFile } from "../open-file";
import { labelOf, linkTo } from "../places";

const LONGEST_VALUE = 2000;
const MOST_LINES = 8;

export function describeValue({ name, written }: MacroMention, { configuration }: OpenFile): string {
  const cite = (place: Place) => link(labelOf(place, configuration), linkTo(place));
  const exceptions = written === name ? prefixedDefinitions(name, configuration) : [];
  const forOthers = exceptions.map(({ name, use, place }) => `${quote(name)} is set at ${cite(use?.place ?? place)}`);

  const setting = configuration.setting(written) ?? configuration.setting(name);
  if (!setting) {
    const verdict = configuration.complete ? "Not set." : "Not set in the files that Poolkeeper can see.";
    return paragraphs(verdict, list(forOthers));
  }
  const { value, definition, unknown, faults } = setting;
  const steps = (definition ? historyOf(definition) : []).map(
    ({ verb, place, inTemplate }) => `${verb} ${cite(place)}${inTemplate ? `, by ${cite(inTemplate)}` : ""}`,
  );
  const shown = value.text.length > LONGEST_VALUE ? `${value.text.slice(0, LONGEST_VALUE)} …` : value.text;
  return paragraphs(
    codeBlock(showAssignment(written, shown)),
    faults[0] && quote(faults[0].message),
    !definition && "No file sets it.",
    list(steps),
    list(forOthers),
    unknown &&
      (hasUnknown(value.text)
        ? "*What is in angle brackets cannot be known from these files.*"
        : "*The machine, a command or a file that is not here may change it.*"),
  );
}

/** The last of `SCHEDD.NAME`, of `STARTD.NAME` and so on. */
function prefixedDefinitions(name: string, configuration: Configuration) {
  return configuration.reading.definitions.filter(
    (each) =>
      each.name.length > name.length &&
      withoutPrefix(each.name).toLowerCase() === name.toLowerCase() &&
      configuration.latest(each.name) === each,
  );
}

function list(lines: readonly string[]): string {
  const rest = lines.length - MOST_LINES;
  return [...lines.slice(0, MOST_LINES), ...(rest > 0 ? [`and ${rest} more`] : [])].join("  \n");
}
