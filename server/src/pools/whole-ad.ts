import * as z from "zod";
import type { ClassAd } from "../classad/ad";
import { printExpression, printName, quoteString } from "../classad/printer";
import { UserError } from "../text/errors";
import { accountingAds } from "../tools/condor-userprio";
import { readerOf } from "./federation/neighbours";
import { DAEMON_TYPES } from "./model/daemon";
import type { Pool } from "./pool";

export const subjectSchema = z.discriminatedUnion("of", [
  z.object({ of: z.literal("slot"), name: z.string() }),
  z.object({ of: z.literal("daemon"), type: z.string(), name: z.string() }),
  z.object({ of: z.literal("job"), schedd: z.string(), id: z.string().regex(/^\d+\.\d+$/) }),
  z.object({ of: z.literal("owner"), schedd: z.string(), name: z.string() }),
  z.object({ of: z.literal("user"), negotiator: z.string(), name: z.string() }),
]);

/** Something in a pool that has an ad. */
export type Subject = z.infer<typeof subjectSchema>;

export async function readWholeAd(pool: Pool, subject: Subject, signal?: AbortSignal): Promise<ClassAd> {
  const [ad] = await query(pool, subject, signal);
  if (ad) return ad;
  const name = subject.of === "job" ? subject.id : subject.name;
  throw new UserError(`The pool has no ad for the ${subject.of} ${name}. It may have gone: refresh the view.`);
}

async function query(pool: Pool, subject: Subject, signal?: AbortSignal): Promise<readonly ClassAd[]> {
  const [{ source }, { access }] = [readerOf(pool), pool];
  if (subject.of === "job") {
    const selection = { constraint: subject.id.replace(/(\d+)\.(\d+)/, "ClusterId == $1 && ProcId == $2") };
    const queued = await source.jobs(subject.schedd, selection, signal);
    return queued.length > 0 ? queued : source.history(subject.schedd, selection, 1, signal);
  }
  const name = quoteString(subject.name);
  switch (subject.of) {
    case "slot":
      return source.slots({ constraint: `Name == ${name}` }, signal);
    case "daemon": {
      const [myType = ""] = [...DAEMON_TYPES].find(([, type]) => type === subject.type) ?? [];
      return source.daemons({ constraint: `MyType == "${myType}" && Name == ${name}` }, signal);
    }
    case "owner": {
      const submitter = `MyType == "Submitter" && ScheddName == ${quoteString(subject.schedd)}`;
      return source.users({ constraint: `${submitter} && splitUserName(Name)[0] == ${name}` }, signal);
    }
    case "user": {
      // The collector has these only for users who have lately had a share.
      const ads = (await access?.runner.run(accountingAds(access.collector, subject.negotiator), signal)) ?? [];
      return ads.filter((ad) => ad.string("Name") === subject.name);
    }
  }
}

/** As `-long` prints it. Sorted, so that two ads can be compared line by line. */
export function adText(ad: ClassAd): string {
  const entries = ad.entries().toSorted(([a], [b]) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1));
  const lines = entries.map(([name, expr]) => `${name} = ${printExpression(expr)}`);
  if (!lines.some((line) => /[\r\n]/.test(line))) return `${lines.join("\n")}\n`;
  // Only the bracketed form can hold a line break.
  return `[\n${entries.map(([name, expr]) => `  ${printName(name, "new")} = ${printExpression(expr, "new")};\n`).join("")}]\n`;
}
