import type { ClassAd } from "../../classad/ad";
import { UserError } from "../../text/errors";
import type { Selection } from "../../tools/arguments";
import { type Contents, groupName, scheddsIn, SnapshotPath } from "../snapshot/contents";
import type { Part } from "../snapshot/layout";
import { Picker } from "../snapshot/picker";
import { isOneOf, SCHEDD_TYPE } from "./ad-types";
import { identityIn } from "./identity";
import { type AdSource, NotRecorded } from "./source";

interface Query {
  readonly part: Part;
  readonly selection: Selection;
  readonly schedd?: string;
  readonly limit?: number;
}

/** Ads recorded in a folder, or in one dump. They are read for each query, since a large pool's do not fit in memory. */
export class SnapshotSource implements AdSource {
  private readonly path: SnapshotPath;

  constructor(location: string) {
    this.path = new SnapshotPath(location);
  }

  slots(selection: Selection, signal?: AbortSignal): Promise<ClassAd[]> {
    return this.select({ part: "slots", selection }, signal);
  }

  /** A dump of slots is a pool too, though it lists no daemon. */
  async daemons(selection: Selection, signal?: AbortSignal): Promise<ClassAd[]> {
    const { files } = await this.path.contents(signal);
    return files.has("daemons") ? this.select({ part: "daemons", selection }, signal) : [];
  }

  users(selection: Selection, signal?: AbortSignal): Promise<ClassAd[]> {
    return this.select({ part: "users", selection }, signal);
  }

  /** Also those known only from their jobs or their failure, which would otherwise never be shown. */
  async scheddNames(signal?: AbortSignal): Promise<string[]> {
    const { files, failures } = await this.path.contents(signal);
    if (!files.has("jobs") && !files.has("history")) throw notRecorded("jobs");
    const listed = await this.daemons({ constraint: isOneOf([SCHEDD_TYPE]), attributes: ["Name"] }, signal);
    const names = [...listed.map((ad) => ad.string("Name")), ...failures.map(({ schedd }) => schedd)];
    for (const part of ["jobs", "history"] as const) {
      names.push(...scheddsIn((await files.get(part)?.index(signal))?.groupNames ?? [], part));
    }
    return [...new Set(names.filter((name) => name !== undefined))];
  }

  jobs(schedd: string, selection: Selection, signal?: AbortSignal): Promise<ClassAd[]> {
    return this.select({ part: "jobs", selection, schedd }, signal);
  }

  history(schedd: string, selection: Selection, limit: number, signal?: AbortSignal): Promise<ClassAd[]> {
    return this.select({ part: "history", selection, schedd, limit }, signal);
  }

  async recordedAt(): Promise<Date> {
    return (await this.path.contents()).recordedAt;
  }

  private async select(query: Query, signal?: AbortSignal): Promise<ClassAd[]> {
    const { part, selection, schedd, limit } = query;
    const contents = await this.path.contents(signal);
    throwIfFailed(contents, query);
    const file = contents.files.get(part);
    if (!file) throw notRecorded(part);
    const picker = new Picker(selection, contents.recordedAt, limit);
    await file.pick(groupName(part, schedd), identityIn(selection.constraint), picker, signal);
    return picker.picked;
  }
}

function throwIfFailed({ failures }: Contents, { part, schedd }: Query): void {
  const failure = failures.find((each) => each.part === part && each.schedd === schedd);
  if (failure) throw new UserError(`The query failed when the snapshot was recorded: ${failure.message}`);
}

function notRecorded(part: Part): NotRecorded {
  const what = part === "jobs" ? "queues" : part;
  return new NotRecorded(`This snapshot holds no ${what}. poolkeeper snapshot records one that does.`);
}
