/** What a snapshot's folder holds. Every file is optional. */
import { readFile } from "node:fs/promises";
import path from "node:path";
import * as z from "zod";
import type { ClassAd } from "../../classad/ad";
import { UserError } from "../../text/errors";
import { cannotRead } from "../../tools/file-error";
import { hasCode } from "../errors";

export const PARTS = ["slots", "daemons", "users", "jobs", "history"] as const;

export type Part = (typeof PARTS)[number];

export const fileOf = (part: Part): string => `${part}.ads`;

export const MANIFEST = "snapshot.json";

/** The folder within a snapshot's in which a recording is made. */
export const STAGE = ".recording";

export const VERSION = 1;

const failureSchema = z.object({ part: z.enum(PARTS), schedd: z.string().optional(), message: z.string() });
const headSchema = z.object({ version: z.number(), unfinished: z.boolean().optional() });
const manifestSchema = z.object({
  version: z.literal(VERSION),
  recordedAt: z.iso.datetime({ offset: true }),
  failures: z.array(failureSchema).optional(),
});

/** A query that failed during the recording. */
export type Failure = z.infer<typeof failureSchema>;

export type Manifest = z.infer<typeof manifestSchema>;

/** Stands in for the manifest until every other file is in place. */
export const UNFINISHED = { version: VERSION, unfinished: true };

export async function readManifest(folder: string): Promise<Manifest | undefined> {
  const file = path.join(folder, MANIFEST);
  const text = await readFile(file, "utf8").catch((error: unknown) => {
    if (!hasCode(error, "ENOENT")) throw cannotRead(file, error);
  });
  if (text === undefined) return undefined;
  const json = parseJson(text);
  const { version = VERSION, unfinished } = headSchema.safeParse(json).data ?? {};
  if (version > VERSION) {
    throw new UserError(`${file} is version ${version}, and this Poolkeeper reads ${VERSION}. Update Poolkeeper.`);
  }
  if (unfinished) throw new UserError(`The recording of ${folder} was not finished. Record it again.`);
  const manifest = manifestSchema.safeParse(json).data;
  if (manifest) return manifest;
  throw new UserError(`${file} should look like {"version": ${VERSION}, "recordedAt": "2025-01-31T12:00:00Z"}.`);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Is added to a job whose GlobalJobId names another schedd, as it does after SCHEDD_NAME has changed. */
export const RECORDED_SCHEDD = "RecordedSchedd";

export const SCHEDD_ATTRIBUTES = [RECORDED_SCHEDD, "GlobalJobId"];

/** GlobalJobId is SCHEDD#CLUSTER.PROC#TIME. */
export function scheddOfJob(ad: ClassAd): string {
  return ad.string(RECORDED_SCHEDD) ?? ad.string("GlobalJobId")?.split("#", 1)[0] ?? "(unknown schedd)";
}
