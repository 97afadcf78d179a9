import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import type * as z from "zod";
import { UserError } from "../../text/errors";
import { LineMap } from "../../text/lines";
import { type Settings, SETTINGS_VERSION, settingsSchema } from "./schema";

interface Problem {
  readonly offset: number;
  readonly message: string;
}

/** Throws a UserError with a line for each problem. The place comes last, since a row shows only a line's start. */
export function parseSettings(text: string, file: string): Settings {
  const refusal = (problems: readonly Problem[]) => {
    const lines = new LineMap(text);
    const located = problems.map(({ offset, message }) => {
      const { line, character } = lines.positionAt(offset);
      return `${message} (${file}:${line + 1}:${character + 1})`;
    });
    return new UserError(located.join("\n"));
  };

  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) throw refusal([syntaxProblem(errors[0])]);
  if (!root) throw refusal([{ offset: 0, message: `The file is empty. Write { "version": ${SETTINGS_VERSION} }.` }]);

  // First, because a newer file's other settings would only be reported as unknown.
  const version = findNodeAtLocation(root, ["version"]);
  if (typeof version?.value === "number" && version.value > SETTINGS_VERSION) {
    const message = `This file is version ${version.value}, and this Poolkeeper reads version ${SETTINGS_VERSION}. Update Poolkeeper.`;
    throw refusal([{ offset: version.offset, message }]);
  }

  const result = settingsSchema.safeParse(getNodeValue(root));
  if (!result.success) throw refusal(result.error.issues.flatMap((issue) => schemaProblems(issue, root)));
  return result.data;
}

function syntaxProblem({ error, offset }: ParseError): Problem {
  const words = printParseErrorCode(error).replaceAll(/(?<=.)(?=[A-Z])/g, " ");
  return { offset, message: `This is not valid JSON: ${words.toLowerCase()}.` };
}

function schemaProblems(issue: z.core.$ZodIssue, root: Node): Problem[] {
  const path = issue.path.filter((step) => typeof step !== "symbol");
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({
      offset: findNodeAtLocation(root, [...path, key])?.parent?.offset ?? 0,
      message: `There is no setting "${key}". Correct its spelling, or remove it.`,
    }));
  }
  const node = findNodeAtLocation(root, path);
  const key = path.findLast((step) => typeof step === "string");
  const { message } = issue.code === "invalid_key" ? (issue.issues[0] ?? issue) : issue;
  if (node) return [{ offset: node.offset, message: `${key === undefined ? "" : `"${key}": `}${message}.` }];
  const advice = issue.code === "invalid_type" ? `Add it, as a ${issue.expected}` : issue.message;
  const offset = findNodeAtLocation(root, path.slice(0, -1))?.offset ?? 0;
  return [{ offset, message: `"${key ?? ""}" is missing. ${advice}.` }];
}
