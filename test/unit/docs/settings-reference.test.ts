import { test } from "vitest";
import * as z from "zod";
import { settingsSchema } from "../../../server/src/pools/settings/schema";
import { expectPage, table } from "../../support/manual";

/** The page that has an example, and says what the fields lead to. */
const GUIDES = {
  site: "[Checking](checking.md#settings)",
  pools: "[Reaching pools](reaching-pools.md#settings)",
  links: "[Verifying links](verify-links.md#which-links)",
  controller: "[The controller](controller.md#running-it)",
  slurm: "[Slurm as a guest](slurm.md#settings)",
  vms: "[Linux guests](vms.md#settings)",
  interactive: "[Warm placeholders](placeholders.md#settings)",
};

const literal = (value) => `\`${JSON.stringify(value)}\``;

/** The fields of an object, of a list's entries or of a map's values. */
function fieldsOf(schema, path = "") {
  if (schema.items) return fieldsOf(schema.items, path && `${path}[]`);
  if (schema.additionalProperties) return fieldsOf(schema.additionalProperties, `${path}.*`);
  return Object.entries(schema.properties ?? {}).map(([key, field]) => ({
    path: path ? `${path}.${key}` : key,
    field,
    isRequired: schema.required?.includes(key),
  }));
}

const withInner = (fields) => fields.flatMap((one) => [one, ...withInner(fieldsOf(one.field, one.path))]);

function rangeOf({ minimum, exclusiveMinimum, maximum }) {
  if (exclusiveMinimum !== undefined) return ` over ${exclusiveMinimum}`;
  if (minimum === undefined) return "";
  // Zod gives every integer this bound.
  return maximum < Number.MAX_SAFE_INTEGER ? ` from ${minimum} to ${maximum}` : ` from ${minimum}`;
}

function typeOf(schema) {
  if ("const" in schema) return literal(schema.const);
  if (schema.enum) return schema.enum.map(literal).join(", ");
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  if (!schema.additionalProperties) return [schema.type].flat().join(" or ") + rangeOf(schema);
  const keys = schema.propertyNames?.enum ? ` from ${typeOf(schema.propertyNames)} to` : " of";
  return `map${keys} ${typeOf(schema.additionalProperties)}`;
}

const tableOf = (fields) =>
  table(
    ["Field", "Type", "Default", "Meaning"],
    fields.map(({ path, field, isRequired }) => [
      `\`${path}\``,
      typeOf(field),
      isRequired ? "Required" : "default" in field ? literal(field.default) : "",
      field.description ?? "",
    ]),
  );

test("the reference of the settings is current", async () => {
  const top = fieldsOf(z.toJSONSchema(settingsSchema, { io: "input" }));
  await expectPage("docs/settings.md", [
    "# Settings",
    "This page is generated from the schema of `poolkeeper.jsonc`, which also completes and checks that file in the " +
      "editor. [Reaching pools](reaching-pools.md#settings) says where it is looked for. An unknown field is an error.",
    tableOf(top),
    ...top
      .filter(({ field }) => fieldsOf(field).length > 0)
      .flatMap(({ path, field }) => [
        `## ${path}`,
        ...(path in GUIDES ? [`See ${GUIDES[path]}.`] : []),
        tableOf(withInner(fieldsOf(field))),
      ]),
  ]);
});
