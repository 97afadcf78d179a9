import { UsageError } from "../text/errors";
import { type Answers, fieldsOf } from "./fields";
import type { Judge } from "./judge";
import { isWithin, type Problem } from "./problem";
import { type Question, questionsFor } from "./questions";
import type { Recipe } from "./recipe";
import { review } from "./review";

/** The state of the questions for some answers. It never changes: a reply gives a new one. */
export class Interview {
  readonly questions: readonly Question[];
  readonly problems: readonly Problem[];

  constructor(
    private readonly recipe: Recipe,
    readonly answers: Answers,
    private readonly judge: Judge,
  ) {
    this.questions = questionsFor(fieldsOf(recipe), answers);
    this.problems = review(recipe, answers, judge).problems;
  }

  lacksAnswers(): boolean {
    return Object.keys(this.answers).length === 0 || this.problems.some(({ missing }) => missing);
  }

  /** Where the question is that would mend a problem. -1 if none would. */
  indexOf({ id }: Problem): number {
    const exact = this.questions.findIndex((question) => question.id === id);
    return exact >= 0 ? exact : this.questions.findIndex((question) => isWithin(question.id, id));
  }

  questionAt(index: number): Question {
    const question = this.questions[index];
    if (!question) throw new RangeError(`There is no question ${index}.`);
    return question;
  }

  problemAt(index: number): string | undefined {
    return this.problems.find((problem) => this.indexOf(problem) === index)?.message;
  }

  /** What follows from a reply, and which question comes next. Or else why the reply is refused. */
  reply(index: number, text: string): { interview: Interview; next: number } | string {
    const question = this.questionAt(index);
    let answers: Answers;
    try {
      answers = question.answer(text.trim());
    } catch (error) {
      if (error instanceof UsageError) return error.message;
      throw error;
    }
    const interview = new Interview(this.recipe, answers, this.judge);
    // What followed an entry that was removed has moved up to its place.
    if (question.isEntry && interview.questions.length < this.questions.length) return { interview, next: index };
    return interview.problemAt(index) ?? { interview, next: index + 1 };
  }
}
