import type { ConfigRule } from "../subject";
import { misspeltKnob } from "./misspelt-knob";

export const KNOB_RULES: readonly ConfigRule[] = [misspeltKnob];
