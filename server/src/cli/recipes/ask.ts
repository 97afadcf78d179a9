import type { Answers } from "../../recipes/fields";
import type { Interview } from "../../recipes/interview";
import type { Question } from "../../recipes/questions";
import { leavesOf } from "../../recipes/values";
import { idOf, isWithin } from "../../recipes/problem";
import { complain } from "../output";
import type { Terminal } from "./terminal";

const BACK = "<";
const EMPTY = "-";

/** Asks what was not given, and then whatever is wrong. `keep` is told of each answer, in case the user leaves. */
export async function ask(start: Interview, terminal: Terminal, keep: (answers: Answers) => void): Promise<void> {
  const given = leavesOf(start.answers).map(({ path }) => idOf(path));
  const isOpen = ({ id, advanced }: Question) => !advanced && !given.some((each) => isWithin(each, id));
  const asked: number[] = [];
  let interview = start;

  function nextFrom(from: number): number {
    const open = interview.questions.findIndex((question, index) => index >= from && isOpen(question));
    if (open >= 0) return open;
    return interview.problems.map((problem) => interview.indexOf(problem)).find((index) => index >= 0) ?? -1;
  }

  complain(`Enter takes what is in brackets, ${EMPTY} empties it, and ${BACK} goes back.`);
  for (let index = nextFrom(0); index >= 0;) {
    const result = await askOne(interview, index, terminal);
    if (result === BACK) {
      index = asked.pop() ?? index;
    } else {
      asked.push(index);
      interview = result.interview;
      keep(interview.answers);
      index = nextFrom(result.next);
    }
  }
}

async function askOne(interview: Interview, index: number, terminal: Terminal) {
  const question = interview.questionAt(index);
  const problem = question.text === "" ? undefined : interview.problemAt(index);
  complain(["", question.description, ...(problem === undefined ? [] : [problem])].join("\n"));
  for (;;) {
    const line = await terminal.ask(promptFor(question));
    if (line === BACK) return BACK;
    const result = interview.reply(index, line === EMPTY ? "" : line || question.text);
    if (typeof result !== "string") return result;
    complain(result);
  }
}

function promptFor({ title, text, choices, example, ifEmpty }: Question): string {
  const hint = choices?.join("/") ?? (text === "" && example !== undefined ? `such as ${example}` : undefined);
  const taken = text || ifEmpty;
  return `${title}${hint === undefined ? "" : ` (${hint})`}${taken === undefined ? "" : ` [${taken}]`}: `;
}
