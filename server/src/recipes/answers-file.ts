import { readFileSync } from "node:fs";
import { getNodeValue, type ParseError, parseTree } from "jsonc-parser";
import { decodeFile } from "../text/decode";
import { UserError } from "../text/errors";
import { LineMap } from "../text/lines";
import { cannotRead } from "../tools/file-error";
import type { Answers } from "./fields";
import type { Recipe } from "./recipe";
import { asRecord, isRecord } from "./values";

const VERSION = 1;

export function answersText({ name }: Recipe, answers: Answers): string {
  return `${JSON.stringify({ version: VERSION, recipe: name, answers }, undefined, 2)}\n`;
}

/** Only the envelope is checked, so that a wrong answer can be mended like any other. */
export function readAnswers({ name }: Recipe, file: string): Answers {
  const text = read(file);
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  if (!root || errors[0]) {
    const { line } = new LineMap(text).positionAt(errors[0]?.offset ?? 0);
    throw new UserError(`${file} is not valid JSON. Mend line ${line + 1}.`);
  }
  const { version, recipe, answers } = asRecord(getNodeValue(root));
  if (typeof version === "number" && version > VERSION) {
    throw new UserError(`${file} is version ${version}, and this Poolkeeper reads version ${VERSION}. Update it.`);
  }
  if (version !== VERSION || typeof recipe !== "string" || !isRecord(answers)) {
    const form = `{ "version": ${VERSION}, "recipe": "${name}", "answers": { … } }`;
    throw new UserError(`${file} is not a file of answers. Write it as ${form}.`);
  }
  if (recipe !== name) throw new UserError(`${file} has the answers for the recipe "${recipe}", not "${name}".`);
  return answers;
}

function read(file: string): string {
  try {
    return decodeFile(readFileSync(file)).text;
  } catch (error) {
    throw cannotRead(file, error);
  }
}
