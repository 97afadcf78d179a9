import { test } from "vitest";
import { DISTINCT_RULES, RULES } from "../../../server/src/rules";
import { expectPage, table } from "../../support/manual";

const languagesOf = (code) =>
  Object.keys(RULES)
    .filter((language) => RULES[language].some((rule) => rule.code === code))
    .join(", ");

function show(example, label) {
  const files = typeof example === "string" ? [["", example]] : Object.entries(example);
  const text = files.map(([name, content]) => (name ? `# ${name}\n${content}` : content)).join("\n");
  return `${label}\n\n\`\`\`text\n${text.replace("\uFEFF", "<byte-order mark>").trimEnd()}\n\`\`\``;
}

function section({ code, severity, title, explanation, example, evidence }) {
  const forRelease = example.release ? `, for ${example.release}` : "";
  const source = evidence ? [`In HTCondor's source: ${evidence.replace(/\S*[/_]\S*\w/g, "`$&`")}.`] : [];
  const examples = [show(example.wrong, `Wrong${forRelease}:`), show(example.right, "Right:")];
  return [`## ${code}`, `${title} (${severity}).`, explanation, ...source, ...examples].join("\n\n");
}

test("the rule reference is current", async () => {
  const rules = DISTINCT_RULES.toSorted((a, b) => (a.code < b.code ? -1 : 1));
  await expectPage("docs/rules.md", [
    "# Rules",
    "This page is generated from the rules. [Checking](checking.md) says how to change a level or silence one.",
    table(
      ["Code", "Level", "Files", "Finds"],
      rules.map(({ code, severity, title }) => [`[\`${code}\`](#${code})`, severity, languagesOf(code), title]),
    ),
    ...rules.map(section),
  ]);
});
