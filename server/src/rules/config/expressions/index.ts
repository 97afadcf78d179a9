import type { ConfigRule } from "../subject";
import { expressionSyntax } from "./expression-syntax";

export const EXPRESSION_RULES: readonly ConfigRule[] = [expressionSyntax];
