import { Disposable, type ExtensionContext } from "vscode";
import { Details } from "./actions/details";
import { type Manifest, registerActions } from "./actions/register";
import { registerDashboard } from "./dashboard";
import { Documents } from "./documents";
import { registerDrift } from "./drift";
import { registerDuties } from "./duties";
import { registerEvaluate } from "./evaluate";
import { registerExplain } from "./explain";
import { registerFileDocuments } from "./file-documents";
import { registerGuestImage } from "./guest-image";
import { registerLenses } from "./lenses";
import { registerLinks } from "./links";
import { registerLoadPool } from "./load-pool";
import { registerPlacement } from "./placement";
import { registerPlanner } from "./planner";
import { registerReach } from "./reach";
import { registerRecipes } from "./recipes";
import { recogniseFiles } from "./recognise";
import { registerRunNow } from "./run-now";
import { Server } from "./server";
import { registerRowDocuments } from "./views/row-documents";
import { registerSidebar } from "./views/sidebar";
import { registerWalkthrough } from "./walkthrough";

export function activate({ extension, extensionPath, subscriptions }: ExtensionContext): void {
  const server = new Server(extensionPath);
  const context = { server, extensionPath, details: new Details(), documents: new Documents(server) };
  subscriptions.push(
    Disposable.from(server, context.details, context.documents),
    ...registerSidebar(server),
    ...registerRowDocuments(server, context.documents),
    ...registerActions(context, extension.packageJSON as Manifest),
    ...registerReach(context),
    ...registerFileDocuments(server),
    registerLoadPool(server),
    ...registerLenses(context),
    ...registerExplain(context),
    registerRunNow(context),
    ...registerPlacement(context),
    ...registerPlanner(context),
    ...registerDrift(context),
    ...registerDashboard(context),
    ...registerLinks(context),
    ...registerRecipes(context),
    ...registerDuties(context),
    registerGuestImage(extensionPath),
    registerEvaluate(server),
    ...registerWalkthrough(extension.id),
    recogniseFiles(server),
  );
}
