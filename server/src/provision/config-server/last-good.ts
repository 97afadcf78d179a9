import { createHash } from "node:crypto";
import { accessSync, constants, mkdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { hasCode, messageOf } from "../../pools/errors";
import { replaceFile } from "../../pools/settings/replace-file";
import { UserError } from "../../text/errors";
import type { Journal } from "../controller/journal";
import type { Part } from "./folder";

const VERSION = 1;
const record = z.object({
  version: z.literal(VERSION),
  parts: z.array(z.object({ name: z.string(), text: z.string() })).min(1),
});

const digest = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 32);

/** The files that last passed together, under the name of the last of them. They outlast a restart. */
export class LastGood {
  private readonly folder: string;
  private readonly known = new Map<string, readonly Part[]>();

  constructor(
    state: string,
    served: string,
    private readonly journal: Journal,
  ) {
    this.folder = path.join(state, digest(served));
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      accessSync(this.folder, constants.W_OK);
    } catch (error) {
      throw new UserError(`Cannot keep the last good files in ${state}. Give another --state.\n${messageOf(error)}`);
    }
  }

  get(name: string): readonly Part[] | undefined {
    try {
      return (
        this.known.get(name.toLowerCase()) ?? record.parse(JSON.parse(readFileSync(this.fileOf(name), "utf8"))).parts
      );
    } catch (error) {
      if (!hasCode(error, "ENOENT")) this.warn(`The last good copy of ${name}, ${this.fileOf(name)}, cannot be read.`);
      return undefined;
    }
  }

  keep(name: string, parts: readonly Part[]): void {
    this.known.set(name.toLowerCase(), parts);
    try {
      replaceFile(this.fileOf(name), Buffer.from(JSON.stringify({ version: VERSION, parts })));
    } catch (error) {
      this.warn(
        `The last good copy of ${name} could not be saved, and will not outlast a restart. ${messageOf(error)}`,
      );
    }
  }

  forget(name: string): void {
    this.known.delete(name.toLowerCase());
    try {
      rmSync(this.fileOf(name), { force: true });
    } catch (error) {
      this.warn(`The last good copy of ${name} could not be removed. ${messageOf(error)}`);
    }
  }

  private fileOf(name: string): string {
    return path.join(this.folder, `${digest(name.toLowerCase())}.json`);
  }

  private warn(message: string): void {
    this.journal.say({ level: "warning", code: "state", message });
  }
}
