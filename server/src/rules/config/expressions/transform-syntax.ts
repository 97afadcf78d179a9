import type { Command } from "../../../config/transform";
import { findReferences } from "../../../macro/references";
import { span } from "../../../text/span";
import type { Traced } from "../../../text/traced";
import { isInvalidPattern } from "../../classad/invalid-pattern";
import { type FileFinding, traceBack } from "../../rule";
import type { ConfigRule } from "../subject";
import { parsedTexts } from "./collect";
import { syntaxFault } from "./syntax-fault";
import { transformsOf } from "./transforms";

export const transformSyntax: ConfigRule = {
  code: "transform-syntax",
  severity: "warning",
  title: "A fault in a job transform or route",
  explanation:
    "The daemon starts all the same. It drops a transform whose `REQUIREMENTS` or bracketed ad does not parse, " +
    "passes over a statement whose expression does not, and fails the transform at a line that is no command.",
  example: {
    wrong: "JOB_TRANSFORM_NAMES = Tag\nJOB_TRANSFORM_Tag @=end\n  EVAL_SET Tag toUpper(Owner)\n@end\n",
    right: "JOB_TRANSFORM_NAMES = Tag\nJOB_TRANSFORM_Tag @=end\n  EVALSET Tag toUpper(Owner)\n@end\n",
  },
  *check(subject) {
    for (const { definition, findings, commands, macros } of subject.shared(transformsOf)) {
      yield* findings.map((finding) => traceBack(definition.raw, finding));
      yield* commands.map(badPattern);
      yield* commands.map(macroInRequirements);
      yield requirementsAsMacro(macros, definition.raw);
    }
    for (const parsed of subject.shared(parsedTexts)) {
      const fault = parsed.role === "transform" && syntaxFault(parsed);
      if (!fault) continue;
      const message = `${parsed.definition.name} has an expression that is not valid. ${fault.message}`;
      yield traceBack(parsed.text, { ...fault, message });
    }
  },
};

function badPattern({ name }: Command): FileFinding | undefined {
  const pattern = /^\/(.*)\/\w*$/.exec(name.text)?.[1];
  if (pattern === undefined || !isInvalidPattern(pattern, "")) return undefined;
  return about(name, "This is not a valid regular expression, so the statement is passed over.");
}

function macroInRequirements({ keyword, rest }: Command): FileFinding | undefined {
  const [reference] = keyword === "REQUIREMENTS" ? findReferences(rest.text) : [];
  if (!reference) return undefined;
  const message = "HTCondor expands no macros in a transform's REQUIREMENTS. Write the value out.";
  return about(rest.slice(reference.start, reference.end), message);
}

function requirementsAsMacro(macros: readonly Traced[], body: Traced): FileFinding | undefined {
  const isRequirements = (name: string) => name.toUpperCase() === "REQUIREMENTS";
  const macro = macros.find(({ text }) => isRequirements(text));
  if (!macro || findReferences(body.text).some(({ name }) => isRequirements(name))) return undefined;
  return about(macro, "With = this only sets a temporary macro, and selects no jobs. Leave out the =.");
}

function about(text: Traced, message: string): FileFinding | undefined {
  return traceBack(text, { span: span(0, text.text.length), message });
}
