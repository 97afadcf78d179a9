import type { Configuration } from "../../config/configuration";
import { applyRules, type Diagnostic } from "../rule";
import { configSyntax } from "./config-syntax";
import { expressionSyntax } from "./expression-syntax";
import { misspeltKnob } from "./misspelt-knob";

const RULES = [configSyntax, expressionSyntax, misspeltKnob];

export function checkConfiguration(configuration: Configuration): Diagnostic[] {
  return applyRules(RULES, configuration);
}
