/**
 * What the extension and the language server say to each other beyond the standard protocol.
 * This is the only server file that `client/` imports.
 */
export * from "./actions";
export * from "./language";
export * from "./reach";
export * from "./views";
export * from "./lenses";
export * from "./explain";
export * from "./placement";
export * from "./planner";
export * from "./drift";
export * from "./dashboard";
export * from "./loading";
export * from "./recipes";
export * from "./duties";
export * from "./slurm";
export * from "./vm";
export * from "./links";
export * from "./run-now";
export * from "./placeholders";
