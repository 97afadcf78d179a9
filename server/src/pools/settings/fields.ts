/** Fields that several parts of the settings have. */
import * as z from "zod";
import { parseExpression } from "../../classad/parser";

export const sshTarget = z
  .string()
  // A ProxyCommand in the user's configuration may hand the name to a shell.
  .regex(
    /^(ssh:\/\/)?(\w[\w.+@-]*@)?(\w[\w.+-]*|\[?[\da-fA-F]*:[\da-fA-F:.]+\]?)(:\d+)?$/,
    "Give host, user@host or ssh://user@host:port, with no spaces or leading dash. Options belong in ~/.ssh/config",
  )
  .refine((ssh) => !/^(?!ssh:\/\/)[^:]*:\d+$/.test(ssh), "ssh takes a port only as ssh://host:port. Write it so");

export function namedList<Entry extends z.ZodType<{ name: string }>>(entry: Entry, plural: string) {
  return z.array(entry).superRefine((entries, context) => {
    for (const [index, { name }] of entries.entries()) {
      if (entries.findIndex((each) => each.name === name) === index) continue;
      context.addIssue({ code: "custom", path: [index, "name"], message: `Two ${plural} are "${name}". Rename one` });
    }
  });
}

export const wholeNumber = (least: number) => z.int().min(least, `Give a whole number of ${least} or more`);

export const positiveNumber = z.number().positive("Give a number above 0");

export const expression = z
  .string()
  // It becomes part of a line of a submit file.
  .refine((text) => !/[\r\n]|\$\$?\w*\(/.test(text), "Write it on one line, with no $(...)")
  .refine((text) => parseExpression(text).findings.length === 0, "Give a ClassAd expression. This one does not parse");

export const attributeName = z.string().regex(/^[A-Za-z_]\w*$/, "Give an attribute's name");

export const collectorAddress = z
  .string()
  .regex(/^[^\s,-][^\s,]*$/, "Give one host, or host:port, with no spaces, commas or leading dash");

/** What every entry that the controller maintains starts with. */
export const dutyFields = {
  name: z
    .string()
    // It goes into host names, file names and job ads.
    .regex(/^[a-z][a-z0-9]{0,15}$/, "Give up to 16 lower-case letters and digits, starting with a letter")
    .describe("What it is called. Its jobs are tagged with this, so do not change it while any are queued."),
  pool: z.string().optional().describe("The pool that runs its jobs. It may be left out where there is only one."),
  schedd: z.string().optional().describe("The schedd that holds its jobs. It may be left out where there is only one."),
  account: z
    .string()
    .regex(/^[a-z_][a-z0-9_.-]{0,31}$/i, "Give a user's name, without a domain")
    .describe("The user who owns its jobs. Another user's job is never counted or touched, whatever its tags."),
};
