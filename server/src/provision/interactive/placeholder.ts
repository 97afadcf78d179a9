/** A placeholder is a sleeping job that holds a slot, until `poolkeeper now` gives the slot to another job. */
import type { Tag } from "../duty";
import { tagLines } from "../tags";

export const PLACEHOLDER_KIND = "interactive";

export interface Size {
  readonly cores: number;
  readonly memoryMiB: number;
  readonly diskMiB: number;
  readonly gpus: number;
}

export interface PlaceholderOrder {
  readonly tag: Tag;
  readonly size: Size;
  readonly count: number;
  readonly requirements?: string;
  /** It leaves the queue then by itself, in seconds since 1970. */
  readonly until: number;
}

export function placeholderText({ tag, size, count, requirements, until }: PlaceholderOrder): string {
  return [
    "executable = /bin/sleep",
    "arguments = infinity",
    "transfer_executable = false",
    "should_transfer_files = yes",
    "notification = never",
    `batch_name = poolkeeper-${tag.kind}-${tag.name}`,
    `request_cpus = ${size.cores}`,
    `request_memory = ${size.memoryMiB} MB`,
    `request_disk = ${size.diskMiB} MB`,
    ...(size.gpus > 0 ? [`request_gpus = ${size.gpus}`] : []),
    ...(requirements === undefined ? [] : [`requirements = ${requirements}`]),
    `periodic_remove = time() > ${until}`,
    ...tagLines(tag),
    `queue ${count}\n`,
  ].join("\n");
}
