import { stat } from "node:fs/promises";
import type { ClassAd } from "../../classad/ad";
import { Projection } from "../../classad/dump/projection";
import { scanAdFile } from "../../tools/ad-file";
import { cannotRead } from "../../tools/file-error";
import type { Identity } from "../sources/identity";
import { Turns } from "../../tools/turns";
import { AdIndex, INDEXED_ATTRIBUTES } from "./ad-index";
import { fitHeapTo } from "./heap";
import type { Picker } from "./picker";

/** How the ads of a file are divided, such as by their schedd. */
export interface Grouping {
  readonly attributes: readonly string[];
  readonly groupOf: (ad: ClassAd) => string;
}

/** A file of ads of any size. The first pass notes where each ad is, and later ones read only those that they need. */
export class IndexedFile {
  private known: { readonly stamp: string; readonly index: AdIndex } | undefined;
  /** Long passes go one at a time, so that their results are not all in memory at once. */
  private readonly turns = new Turns();

  constructor(
    readonly path: string,
    private readonly grouping: Grouping,
  ) {}

  async index(signal?: AbortSignal): Promise<AdIndex> {
    const projection = new Projection(this.ownAttributes);
    const build = async () => (await this.currentIndex()) ?? this.readAll(projection, () => undefined, signal);
    return (await this.currentIndex()) ?? this.turns.take(build, signal);
  }

  /** Offers the picker the ads of a group, leaving out only those that cannot have the identity. */
  async pick(group: string, identity: Identity, picker: Picker, signal?: AbortSignal): Promise<void> {
    const projection = picker.projection(this.ownAttributes);
    const read = async (index: AdIndex | undefined) => {
      if (index?.seekable) {
        const ranges = index.rangesOf(group, identity);
        const options = { projection, visit: (ad: ClassAd) => picker.offer(ad) };
        await scanAdFile(this.path, options, { ranges, signal, enough: () => picker.full });
      } else {
        await this.readAll(projection, (ad, its) => its === group && picker.offer(ad), signal);
      }
    };
    if ((identity.name ?? identity.jobId) !== undefined) await read(await this.index(signal));
    else await this.turns.take(async () => read(await this.currentIndex()), signal);
  }

  private get ownAttributes(): string[] {
    return [...INDEXED_ATTRIBUTES, ...this.grouping.attributes];
  }

  private async readAll(
    projection: Projection | undefined,
    offer: (ad: ClassAd, group: string) => unknown,
    signal?: AbortSignal,
  ): Promise<AdIndex> {
    const [stamp, index] = [await this.stamp(), new AdIndex()];
    const visit = (ad: ClassAd, start: number, end: number) => {
      const group = this.grouping.groupOf(ad);
      index.add(ad, group, start, end);
      offer(ad, group);
    };
    index.seekable = (await scanAdFile(this.path, { projection, visit }, { signal })).hasOffsets;
    this.known = { stamp, index };
    return index;
  }

  /** Nothing, once the file has been recorded again. */
  private async currentIndex(): Promise<AdIndex | undefined> {
    const stamp = await this.stamp();
    return this.known?.stamp === stamp ? this.known.index : undefined;
  }

  private async stamp(): Promise<string> {
    const { ino, size, mtimeMs } = await stat(this.path).catch((error: unknown) => {
      throw cannotRead(this.path, error);
    });
    fitHeapTo(size);
    return `${ino} ${size} ${mtimeMs}`;
  }
}
