// `npx vitest run test/unit/rules/reference -u` writes docs/rules.md anew.
import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import { DISTINCT_RULES, RULES } from "../../../server/src/rules";

const PAGE = "docs/rules.md";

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
  const page = [
    "# Rules",
    "This page is generated from the rules. [Checking](checking.md) says how to change a level or silence one.",
    [
      "| Code | Level | Files | Finds |",
      "|-|-|-|-|",
      ...rules.map(
        (r) =>
          `| [\`${r.code}\`](#${r.code}) | ${r.severity} | ${languagesOf(r.code)} | ${r.title.replaceAll("|", "\\|")} |`,
      ),
    ].join("\n"),
    ...rules.map(section),
  ].join("\n\n");
  await expect(await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE })).toMatchFileSnapshot(
    `../../../${PAGE}`,
  );
});
