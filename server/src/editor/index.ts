/** The editor's features. Each is a function of an `OpenFile`, and none knows of a connection or a disk. */
export { isOnDisk, madeUpAt, pathOf, uriOfMadeUp, uriOfPath } from "./addresses";
export { complete } from "./completion";
export { definitionsAt } from "./definition";
export { DIAGNOSTIC_SOURCE, fadedIn, findingsOf, toProtocol } from "./diagnostics";
export { asReadBy, daemonsOf, effectiveConfiguration, type LinkedText } from "./effective-configuration";
export { adFeatures, configFeatures, type Features, submitFeatures } from "./features";
export { foldingRanges } from "./folding";
export { hover } from "./hover";
export type { QueueSite, Site } from "./lenses";
export type { OpenFile } from "./open-file";
export { outline } from "./outline";
export { quickFixes } from "./quick-fixes";
export { languageOf } from "./recognise";
export { referencesAt } from "./references";
export { prepareRename, rename } from "./rename";
export { semanticTokens, TOKEN_LEGEND } from "./semantic-tokens";
export { signatureHelp } from "./signature-help";
