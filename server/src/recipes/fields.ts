/** A recipe's options as a plain tree. The flags, the questions and the answers file are all read off it. */
import * as z from "zod";
import { capitalised, wordsOf } from "../text/wording";
import type { OptionHints, Recipe } from "./recipe";

export type Answers = Readonly<Record<string, unknown>>;

export interface ScalarShape {
  readonly kind: "string" | "number" | "boolean";
  readonly choices?: readonly string[];
}

export type Shape =
  | ScalarShape
  | { readonly kind: "list" | "map"; readonly item: ScalarShape }
  | { readonly kind: "group" | "groups"; readonly fields: readonly Field[] };

export interface Field {
  readonly key: string;
  readonly title: string;
  readonly description: string;
  readonly shape: Shape;
  /** Where it applies, it has no default and may not be left out. */
  readonly needed: boolean;
  readonly advanced: boolean;
  readonly askedIf: NonNullable<OptionHints["askedIf"]>;
  readonly fallback: unknown;
  readonly example: unknown;
}

type Schema = z.core.JSONSchema.JSONSchema & OptionHints;

export function fieldsOf({ options }: Recipe): Field[] {
  return fieldsIn(z.toJSONSchema(options, { io: "input" }));
}

function fieldsIn({ properties = {}, required = [] }: Schema): Field[] {
  return Object.entries(properties as Record<string, Schema>).map(([key, schema]) => ({
    key,
    title: schema.title ?? capitalised(wordsOf(key)),
    description: schema.description ?? "",
    shape: shapeOf(key, schema),
    needed: schema.needed ?? required.includes(key),
    advanced: schema.advanced ?? false,
    askedIf: schema.askedIf ?? {},
    fallback: schema.default,
    example: schema.examples?.[0],
  }));
}

function shapeOf(key: string, schema: Schema): Shape {
  if (schema.properties) return { kind: "group", fields: fieldsIn(schema) };
  if (schema.type === "object") return { kind: "map", item: scalarOf(key, schema.additionalProperties as Schema) };
  if (schema.type !== "array") return scalarOf(key, schema);
  const item = schema.items as Schema;
  return item.properties ? { kind: "groups", fields: fieldsIn(item) } : { kind: "list", item: scalarOf(key, item) };
}

function scalarOf(key: string, { type, enum: choices }: Schema): ScalarShape {
  if (type === "boolean") return { kind: "boolean", choices: ["yes", "no"] };
  if (type === "string") return { kind: "string", choices: choices?.map(String) };
  if (type === "number" || type === "integer") return { kind: "number", choices: choices?.map(String) };
  throw new Error(`No question can be made of the option "${key}".`);
}

/** `earlier` holds the answers before it, in its own group and in those around that. */
export function applies({ askedIf }: Field, earlier: Answers): boolean {
  return Object.entries(askedIf).every(([key, wanted]) => [wanted].flat().some((each) => each === earlier[key]));
}

/** Such as "form is single-user". Empty if it always applies. */
export function conditionOf({ askedIf }: Field): string {
  const parts = Object.entries(askedIf).map(([key, wanted]) => `${key} is ${[wanted].flat().join(" or ")}`);
  return parts.join(" and ");
}
