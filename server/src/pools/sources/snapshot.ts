import { readFile } from "node:fs/promises";
import path from "node:path";
import * as z from "zod";
import { NEWEST } from "../../catalog/release";
import { ClassAd } from "../../classad/ad";
import { Evaluator } from "../../classad/evaluator";
import { parseExpression } from "../../classad/parser";
import { printValue } from "../../classad/printer";
import { Scope, truthOf } from "../../classad/value";
import { UserError } from "../../text/errors";
import { readAdFile } from "../../tools/ad-file";
import type { Selection } from "../../tools/arguments";
import { systemHost } from "../../tools/system-host";
import { messageOf } from "../errors";
import { scheddOf } from "../model/job";
import type { AdSource } from "./source";

const VERSION = 1;
const versionSchema = z.object({ version: z.number() });
const manifestSchema = z.object({ version: z.literal(VERSION), recordedAt: z.iso.datetime({ offset: true }) });

/** Ads recorded in a folder. A recording does not change, so each file is read once. */
export class SnapshotSource implements AdSource {
  private readonly files = new Map<string, Promise<readonly ClassAd[]>>();

  constructor(private readonly folder: string) {}

  async slots(selection: Selection): Promise<readonly ClassAd[]> {
    return this.select(await this.ads("slots.ads"), selection);
  }

  async daemons(selection: Selection): Promise<readonly ClassAd[]> {
    return this.select(await this.ads("daemons.ads"), selection);
  }

  history(): Promise<readonly ClassAd[]> {
    return Promise.reject(new UserError("This snapshot has no history."));
  }

  /** Also those known only from their jobs, which would otherwise never be shown. */
  async scheddNames(): Promise<readonly string[]> {
    const listed = (await this.daemons({})).filter((ad) => ad.string("MyType") === "Scheduler");
    const jobs = await this.ads("jobs.ads");
    return [...new Set([...listed.flatMap((ad) => ad.string("Name") ?? []), ...jobs.map(scheddOf)])];
  }

  async jobs(schedd: string, selection: Selection): Promise<readonly ClassAd[]> {
    const queue = (await this.ads("jobs.ads")).filter((ad) => scheddOf(ad) === schedd);
    return this.select(queue, selection);
  }

  async recordedAt(): Promise<Date> {
    const file = path.join(this.folder, "snapshot.json");
    const json = parseJson((await read(file)).toString());
    const version = versionSchema.safeParse(json).data?.version ?? VERSION;
    if (version > VERSION) {
      throw new UserError(`${file} is version ${version}, and this Poolkeeper reads ${VERSION}. Update Poolkeeper.`);
    }
    const manifest = manifestSchema.safeParse(json).data;
    if (!manifest) {
      throw new UserError(`${file} should look like {"version": ${VERSION}, "recordedAt": "2025-01-31T12:00:00Z"}.`);
    }
    return new Date(manifest.recordedAt);
  }

  /** `time()` is the time of the recording, as it would have been for the daemon. */
  private async select(ads: readonly ClassAd[], selection: Selection): Promise<readonly ClassAd[]> {
    const { constraint = "true", attributes, evaluated } = selection;
    const evaluator = new Evaluator(systemHost(NEWEST, await this.recordedAt()));
    const test = evaluator.prepare(parseExpression(constraint).expr);
    const chosen = ads.filter((ad) => truthOf(test(Scope.of(ad))) === true);
    if (!evaluated || !attributes) return chosen;
    const valueIn = (ad: ClassAd, name: string) => evaluator.evaluate(parseExpression(name).expr, Scope.of(ad));
    return chosen.map((ad) =>
      ClassAd.from(attributes.map((name) => [name, parseExpression(printValue(valueIn(ad, name), "old")).expr])),
    );
  }

  private ads(name: string): Promise<readonly ClassAd[]> {
    let ads = this.files.get(name);
    if (!ads) {
      ads = this.load(path.join(this.folder, name));
      this.files.set(name, ads);
      ads.catch(() => this.files.delete(name));
    }
    return ads;
  }

  private async load(file: string): Promise<readonly ClassAd[]> {
    await this.recordedAt();
    return readAdFile(file);
  }
}

async function read(file: string): Promise<Buffer> {
  try {
    return await readFile(file);
  } catch (error) {
    throw new UserError(`Cannot read ${file}. Check that "snapshot" names a snapshot's folder.\n${messageOf(error)}`);
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
