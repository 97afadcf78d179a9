import { type Command, Option } from "commander";
import { ClassAd } from "../../classad/ad";
import { parseExpression } from "../../classad/parser";
import { printValue } from "../../classad/printer";
import type { Syntax } from "../../classad/strings";
import { UsageError } from "../../text/errors";
import { LineMap } from "../../text/lines";
import { readOneAd } from "../../tools/ad-file";
import { systemHost } from "../../tools/system-host";
import { excerpt } from "../excerpt";
import { complain, formatOption, print } from "../output";
import { chooseRelease, type ReleaseOptions, withReleaseOption } from "../release-option";
import { type Answer, evaluate, toAnswer } from "./answer";
import { answerBatch } from "./batch";

interface EvalOptions extends ReleaseOptions {
  readonly my?: string;
  readonly target?: string;
  readonly batch?: boolean;
  readonly syntax: Syntax;
  readonly format: "text" | "json";
}

export function addEvalCommand(program: Command): void {
  const syntax = new Option(
    "--syntax <syntax>",
    "old: a backslash in a string is itself, as in config and submit files",
  );
  const batch = new Option("--batch", "answer each line {expr, my?, target?} of standard input, in JSON");
  withReleaseOption(program.command("eval"))
    .description("evaluate a ClassAd expression as HTCondor does")
    .argument("[expr]", "the expression; put -- before one that begins with a minus sign")
    .option("--my <file>", "the ad in which to evaluate it")
    .option("--target <file>", "the ad that it is matched with")
    .addOption(batch.conflicts(["my", "target"]))
    .addOption(syntax.choices(["new", "old"]).default("new"))
    .option("--settings <file>", "the settings file, in place of your own poolkeeper.jsonc")
    .addOption(formatOption("text", "json"))
    .action(async (text: string | undefined, options: EvalOptions) => {
      if ((text === undefined) !== (options.batch === true))
        throw new UsageError("Give either an expression or --batch.");
      if (text !== undefined) return evaluateOne(text, options);
      const release = await chooseRelease(options);
      return answerBatch(options.syntax, () => systemHost(release));
    });
}

async function evaluateOne(text: string, options: EvalOptions): Promise<void> {
  const { syntax, format } = options;
  const release = await chooseRelease(options);
  const printAnswer = (answer: Answer) => print(JSON.stringify(answer));

  const { expr, findings } = parseExpression(text, { syntax, release });
  if (findings[0]) {
    for (const { message, span } of findings) complain(`poolkeeper: ${message}\n${excerpt(new LineMap(text), span)}`);
    if (format === "json") printAnswer({ type: "syntax-error", message: findings[0].message });
    process.exitCode = 1;
    return;
  }

  const my = options.my === undefined ? ClassAd.from([]) : await readOneAd(options.my, { release });
  const target = options.target === undefined ? undefined : await readOneAd(options.target, { release });
  const outcome = evaluate(expr, my, target, systemHost(release));
  if (format === "json") printAnswer(toAnswer(outcome));
  else if (outcome.message === undefined) print(printValue(outcome.value, syntax));
  if (outcome.message !== undefined) {
    complain(`poolkeeper: ${outcome.message}`);
    process.exitCode = 1;
  }
}
