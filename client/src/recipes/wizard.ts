import { window } from "vscode";
import { GetRecipeForm, PreviewRecipe, type RecipeForm } from "../../../server/src/lsp/protocol";
import { reportingFailure } from "../commands";
import { onDisk } from "../on-disk";
import type { Server } from "../server";
import { askQuestion } from "./ask";
import { chooseFromAnswers, chooseFromFiles } from "./lists";
import type { Previews } from "./previews";
import type { Button } from "./quick-input";
import { offerSettings, writeFiles } from "./write";

/** Does one thing, and gives the step that follows. Nothing, if the user has left. */
type Step = () => Promise<Step | undefined>;

/** One recipe's way from the questions, by the list of answers and the list of files, to a folder. */
export class Wizard {
  private form: RecipeForm;
  private isWritten = false;
  /** Where the user left, and comes back to. */
  private place: Step = () => this.walk();

  constructor(
    private readonly server: Server,
    private readonly previews: Previews,
    private readonly recipe: { readonly name: string; readonly title: string },
  ) {
    this.form = { draft: { recipe: recipe.name, answers: {} }, questions: [], problems: [] };
  }

  get isUnfinished(): boolean {
    return !this.isWritten && Object.keys(this.form.draft.answers).length > 0;
  }

  async run(): Promise<void> {
    // The settings that the files are judged by may have changed.
    this.form = await this.server.request(GetRecipeForm, this.form.draft);
    for (let step: Step | undefined = this.place; step;) step = await step();
  }

  /** Through the questions in their order. */
  private async walk(): Promise<Step | undefined> {
    this.place = () => this.listAnswers();
    const asked: number[] = [];
    for (let from = 0; ;) {
      const index = this.form.questions.findIndex(({ advanced }, at) => at >= from && !advanced);
      const result =
        index < 0 ? "answers" : await this.ask(index, asked.length > 0 ? ["back", "answers"] : ["answers"]);
      if (result === undefined) return undefined;
      if (result === "answers") return this.place;
      if (result !== "back") asked.push(index);
      from = result === "back" ? (asked.pop() ?? 0) : result;
    }
  }

  /** Gives the index of the next question. */
  private async ask(index: number, buttons: readonly Button[]): Promise<number | Button | undefined> {
    const result = await askQuestion(this.server, this.recipe.title, this.form, index, buttons);
    if (typeof result !== "object") return result;
    this.form = result.form;
    this.isWritten = false;
    return result.next;
  }

  private async listAnswers(active?: number): Promise<Step | undefined> {
    this.place = () => this.listAnswers();
    const choice = await chooseFromAnswers(this.recipe.title, this.form, active);
    if (choice === undefined) return undefined;
    if (choice === "preview") return () => this.listFiles();
    if (choice === "load") await reportingFailure(() => this.load());
    else if ((await this.ask(choice, ["back"])) === undefined) return undefined;
    return () => this.listAnswers(choice === "load" ? undefined : choice);
  }

  private async load(): Promise<void> {
    const [file] = (await window.showOpenDialog({ title: "Load Answers", filters: { Answers: ["json"] } })) ?? [];
    if (file) this.form = await this.server.request(GetRecipeForm, { ...this.form.draft, file: onDisk(file) });
  }

  private async listFiles(): Promise<Step | undefined> {
    // If they cannot be made, an answer must change.
    this.place = () => this.listAnswers();
    const outputs = await this.server.request(PreviewRecipe, this.form.draft);
    this.place = () => this.listFiles();

    const choice = await chooseFromFiles(this.recipe.title, outputs, this.previews);
    if (choice === "back") return () => this.listAnswers();
    if (choice === "write") return () => this.write();
    if (choice) await this.previews.show(choice, { preview: false });
    return undefined;
  }

  private async write(): Promise<Step | undefined> {
    const outcome = await writeFiles(this.server, this.previews, this.form.draft);
    if (outcome !== "written") return outcome === "declined" ? this.place : undefined;
    this.isWritten = true;
    this.place = () => this.listAnswers();
    await offerSettings(this.server, this.previews, this.form.draft);
    return undefined;
  }
}
