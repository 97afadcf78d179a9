/** Kinds of option that several recipes have. */
import * as z from "zod";
import { parseExpression } from "../classad/parser";
import { dutyFields } from "../pools/settings/fields";

/** One whole expression, so that parentheses around it hold it all. */
export const expressionOption = z.string().superRefine((text, context) => {
  const [finding] = parseExpression(text).findings;
  if (finding) context.addIssue({ code: "custom", message: `This is no ClassAd expression. ${finding.message}` });
});

export const hostOption = (example: string) =>
  z.string().regex(/^[a-z\d]([a-z\d.-]*[a-z\d])?$/i, `Give a host's name, such as ${example}`);

/** One that owns jobs, and has a line in sudoers. */
export const accountOption = dutyFields.account
  .refine((account) => account !== "root", "HTCondor runs no job as root. Give another account")
  // In sudoers, a word in capitals is an alias, and ALL is everyone.
  .regex(/^[^A-Z]/, "Give a name that does not start with a capital");
