import type { Vocabulary } from "../catalog/vocabulary";
import type { Configuration } from "../config/configuration";
import type { MacroFile } from "../macro/parser";

/** A file, within the configuration that reads it. Every feature starts from one. */
export interface OpenFile extends MacroFile {
  readonly configuration: Configuration;
  readonly vocabulary: Vocabulary;
}

/** Every file of the same configuration, once each, in the order of reading. */
export function filesBeside({ configuration, vocabulary }: OpenFile): OpenFile[] {
  const files = new Map(configuration.reading.files.map((file) => [file.source, file]));
  return [...files.values()].map((file) => ({ ...file, configuration, vocabulary }));
}
