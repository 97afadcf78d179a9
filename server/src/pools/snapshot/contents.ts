/** The two shapes of a snapshot: a folder with a file for each part, and one dump with whatever was printed into it. */
import { readdir, stat } from "node:fs/promises";
import path from "node:path";
import type { ClassAd } from "../../classad/ad";
import { UserError } from "../../text/errors";
import { cannotRead } from "../../tools/file-error";
import { DAEMON_AD_TYPES, USER_AD_TYPES } from "../sources/ad-types";
import { type Grouping, IndexedFile } from "./indexed-file";
import { type Failure, fileOf, type Part, PARTS, readManifest, SCHEDD_ATTRIBUTES, scheddOfJob, STAGE } from "./layout";

export interface Contents {
  /** Only of the parts that were recorded. */
  readonly files: ReadonlyMap<Part, IndexedFile>;
  readonly failures: readonly Failure[];
  readonly recordedAt: Date;
}

/** A group's name is its part, and for jobs also their schedd. */
export function groupName(part: Part, schedd = ""): string {
  return `${part} ${schedd}`;
}

export function scheddsIn(groups: readonly string[], part: Part): string[] {
  const prefix = groupName(part);
  return groups.filter((group) => group.startsWith(prefix)).map((group) => group.slice(prefix.length));
}

/** Looks at the disk each time, so that a snapshot which is mended or recorded again shows. The indexes are kept. */
export class SnapshotPath {
  private readonly files = new Map<string, IndexedFile>();

  constructor(private readonly location: string) {}

  async contents(signal?: AbortSignal): Promise<Contents> {
    try {
      return (await stat(this.location)).isDirectory() ? await this.ofFolder(signal) : await this.ofDump(signal);
    } catch (error) {
      const plain = cannotRead(this.location, error);
      if (plain === error) throw error;
      throw new UserError(`${(plain as Error).message} Check that "snapshot" names a snapshot's folder, or a dump.`);
    }
  }

  private async ofFolder(signal?: AbortSignal): Promise<Contents> {
    const [names, manifest] = await Promise.all([readdir(this.location), readManifest(this.location)]);
    const parts = PARTS.filter((part) => names.includes(fileOf(part)));
    const files = new Map(parts.map((part) => [part, this.file(path.join(this.location, fileOf(part)), only(part))]));
    const [first] = files.values();
    if (!first) {
      const cause = names.includes(STAGE) ? "Its recording was not finished" : `It has no ${fileOf("slots")}`;
      throw new UserError(`${this.location} is not a snapshot. ${cause}. Record one with poolkeeper snapshot.`);
    }
    const recordedAt = manifest ? new Date(manifest.recordedAt) : await timeOf(first, signal);
    return { files, failures: manifest?.failures ?? [], recordedAt };
  }

  private async ofDump(signal?: AbortSignal): Promise<Contents> {
    const file = this.file(this.location, BY_TYPE);
    const { groupNames } = await file.index(signal);
    const parts = PARTS.filter((part) => scheddsIn(groupNames, part).length > 0);
    if (parts.length === 0) {
      throw new UserError(`${this.location} holds no slot, daemon or job. Did the command that wrote it fail?`);
    }
    return { files: new Map(parts.map((part) => [part, file])), failures: [], recordedAt: await timeOf(file, signal) };
  }

  private file(location: string, grouping: Grouping): IndexedFile {
    const file = this.files.get(location) ?? new IndexedFile(location, grouping);
    this.files.set(location, file);
    return file;
  }
}

/** Copying a file changes its time, so the ads' own comes first. */
async function timeOf(file: IndexedFile, signal?: AbortSignal): Promise<Date> {
  const time = new Date((await file.index(signal)).latestTime * 1000);
  return time.getTime() > 0 ? time : (await stat(file.path)).mtime;
}

function only(part: Part): Grouping {
  if (part === "jobs" || part === "history") {
    return { attributes: SCHEDD_ATTRIBUTES, groupOf: (ad) => groupName(part, scheddOfJob(ad)) };
  }
  const group = groupName(part);
  return { attributes: [], groupOf: () => group };
}

const BY_TYPE: Grouping = { attributes: ["MyType", ...SCHEDD_ATTRIBUTES], groupOf: groupByType };

/** A dump made with -attributes may lack MyType. */
function groupByType(ad: ClassAd): string {
  const type = ad.string("MyType") ?? (ad.lookup("ProcId") ? "Job" : "Machine");
  if (type === "Machine" || type === "Slot") return groupName("slots");
  if (type === "Job") return groupName("jobs", scheddOfJob(ad));
  if (DAEMON_AD_TYPES.includes(type)) return groupName("daemons");
  return USER_AD_TYPES.includes(type) ? groupName("users") : "other";
}
