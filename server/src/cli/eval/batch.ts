import { createInterface } from "node:readline";
import { ClassAd } from "../../classad/ad";
import type { Expr } from "../../classad/ast";
import { parseExpression } from "../../classad/parser";
import type { Host } from "../../classad/run";
import type { Syntax } from "../../classad/strings";
import { type Answer, evaluate, toAnswer } from "./answer";

interface Question {
  readonly expr: string;
  readonly my?: string | null;
  readonly target?: string | null;
}

class BadQuestion extends Error {}

/** Answers each line as it comes, so that another program can hold a dialogue. A bad line gets an answer too. */
export async function answerBatch(syntax: Syntax, hostNow: () => Host): Promise<void> {
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (line.trim() !== "") process.stdout.write(`${JSON.stringify(answer(line, syntax, hostNow()))}\n`);
  }
}

function answer(line: string, syntax: Syntax, host: Host): Answer {
  function parse(field: keyof Question, text: string): Expr {
    const { expr, findings } = parseExpression(text, {
      syntax: field === "expr" ? syntax : "new",
      release: host.release,
    });
    if (findings[0]) throw new BadQuestion(`${field}, character ${findings[0].span.start + 1}: ${findings[0].message}`);
    return expr;
  }
  function parseAd(field: "my" | "target", text: string): ClassAd {
    const expr = parse(field, text);
    if (expr.kind !== "record") throw new BadQuestion(`${field} must be an ad in brackets, such as [Cpus = 4].`);
    return ClassAd.fromRecord(expr);
  }

  try {
    const { expr, my, target } = parseQuestion(line);
    const other = typeof target === "string" ? parseAd("target", target) : undefined;
    return toAnswer(evaluate(parse("expr", expr), parseAd("my", my ?? "[]"), other, host));
  } catch (error) {
    if (error instanceof BadQuestion) return { type: "syntax-error", message: error.message };
    throw error;
  }
}

function parseQuestion(line: string): Question {
  try {
    const { expr, my, target } = JSON.parse(line.replace(/^\uFEFF/, "")) as Question;
    if ([expr, my ?? "", target ?? ""].every((field: unknown) => typeof field === "string"))
      return { expr, my, target };
  } catch {
    // Not JSON, or null: the same advice fits.
  }
  throw new BadQuestion('Each line must be JSON such as {"expr": "Cpus > 1", "my": "[Cpus = 4]"}.');
}
