/** The read-only documents about things in a pool: whole ads, logs and jobs' output. */
import { URI } from "vscode-uri";
import * as z from "zod";
import { readDaemonLog } from "../../pools/daemon-log";
import { readJobFile } from "../../pools/job-files";
import type { Fleet } from "../../pools/monitor/fleet";
import { adText, readWholeAd, subjectSchema } from "../../pools/whole-ad";
import { UserError } from "../../text/errors";
import { POOL_DOCUMENTS } from "../protocol";

const contentSchema = z.union([
  z.object({ ad: subjectSchema }),
  z.object({ log: z.string() }),
  z.object({ job: z.string(), file: z.enum(["output", "error", "events"]) }),
]);
const addressSchema = z.tuple([z.string(), contentSchema]);

type Content = z.infer<typeof contentSchema>;

/** The file's name is for its tab, and its ending gives the language. What it is about is in the query. */
export function documentUri(pool: string, fileName: string, content: Content): string {
  const plain = (name: string) => name.replace(/[/\\\p{Cc}\p{Cs}]/gu, "_");
  const path = `${POOL_DOCUMENTS}${plain(pool)}/${plain(fileName)}`;
  // Editors differ in how often they decode a query, and this alphabet is left alone.
  const query = Buffer.from(JSON.stringify([pool, content])).toString("base64url");
  return URI.from({ scheme: "poolkeeper", path, query }).toString();
}

export async function readDocument(fleet: Fleet, uri: string, signal: AbortSignal): Promise<string> {
  const [name, content] = addressOf(uri);
  const { pool } = fleet.get(name);
  const { access } = pool;
  if ("ad" in content) return adText(await readWholeAd(pool, content.ad, signal));
  if (!access) throw new UserError(`Pool ${name} is a snapshot, which holds only ads.`);
  return "log" in content
    ? readDaemonLog(access, content.log, signal)
    : readJobFile(access, content.job, content.file, signal);
}

function addressOf(uri: string): z.infer<typeof addressSchema> {
  try {
    return addressSchema.parse(JSON.parse(Buffer.from(URI.parse(uri).query, "base64url").toString()));
  } catch {
    throw new UserError("This is not the address of anything in a pool. Open it from its row.");
  }
}
