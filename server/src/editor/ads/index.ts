/** The editor's features for ad files. Those that take an offset read only the ad around it. */
export { complete } from "./completion";
export { evaluateSelection } from "./evaluate";
export { format } from "./format";
export { hover } from "./hover";
export { foldingRanges, outline } from "./structure";
