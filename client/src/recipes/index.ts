import { Disposable, StatusBarAlignment, window } from "vscode";
import { ListRecipes } from "../../../server/src/lsp/protocol";
import { registerCommand } from "../commands";
import type { Context } from "../context";
import { Previews } from "./previews";
import { Wizard } from "./wizard";

const COMMAND = "poolkeeper.setUp";

export function registerRecipes({ server }: Context): Disposable[] {
  const previews = new Previews();
  // Each keeps its answers for as long as the window is open.
  const wizards = new Map<string, Wizard>();
  const resume = window.createStatusBarItem("poolkeeper.resumeSetUp", StatusBarAlignment.Left);
  Object.assign(resume, { name: "Poolkeeper Set-Up", text: "$(wand) Continue Set-Up" });

  async function chooseRecipe(name: unknown) {
    const recipes = await server.request(ListRecipes, {});
    const items = recipes.map((recipe) => ({ label: recipe.title, detail: recipe.summary, recipe }));
    const options = { title: "Set Up from a Recipe", placeHolder: "What is to be set up?", matchOnDetail: true };
    return recipes.find((recipe) => recipe.name === name) ?? (await window.showQuickPick(items, options))?.recipe;
  }

  async function setUp(name?: unknown): Promise<void> {
    const recipe = await chooseRecipe(name);
    if (!recipe) return;
    const wizard = wizards.get(recipe.name) ?? new Wizard(server, previews, recipe);
    wizards.set(recipe.name, wizard);
    resume.hide();
    try {
      await wizard.run();
    } finally {
      resume.command = { title: resume.text, command: COMMAND, arguments: [recipe.name] };
      resume.tooltip = `${recipe.title}: your answers are kept`;
      if (wizard.isUnfinished) resume.show();
    }
  }

  return [
    Disposable.from(previews, resume),
    registerCommand(COMMAND, setUp),
    registerCommand("poolkeeper.connectPools", () => setUp("connect")),
  ];
}
