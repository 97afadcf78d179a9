/** Kinds of option that several recipes have. */
import * as z from "zod";
import { parseExpression } from "../classad/parser";

/** One whole expression, so that parentheses around it hold it all. */
export const expressionOption = z.string().superRefine((text, context) => {
  const [finding] = parseExpression(text).findings;
  if (finding) context.addIssue({ code: "custom", message: `This is no ClassAd expression. ${finding.message}` });
});
