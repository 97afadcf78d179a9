import type { ConfigRule } from "../subject";

export const LAYOUT_RULES: readonly ConfigRule[] = [];
