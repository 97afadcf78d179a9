/** Submit files and ad files. Unlike a configuration's, each is judged on its own. */
import { Vocabulary } from "../catalog/vocabulary";
import type { Host } from "../classad/run";
import type { FileSystem } from "../config/files";
import { adFeatures, type Features, submitFeatures } from "../editor";
import { checkAdFile } from "../rules/ads";
import type { CheckSettings } from "../rules/config";
import type { Diagnostic } from "../rules/rule";
import { checkSubmit } from "../rules/submit";
import { SubmitDescription } from "../submit/description";
import type { Source } from "../text/source";

export interface LoneFile {
  readonly features: Features;
  check(settings: CheckSettings): Diagnostic[];
}

interface Surroundings {
  readonly host: Host;
  readonly settings: CheckSettings;
  /** Absent for a document that is not on the disk. */
  readonly files: FileSystem | undefined;
}

export function openLoneFile(
  language: "submit" | "classad",
  source: Source,
  { host, settings, files }: Surroundings,
): LoneFile {
  const vocabulary = new Vocabulary(host.release, settings.site, settings.pool);
  if (language === "classad") {
    return {
      features: adFeatures({ source, vocabulary, host }),
      check: (each) => checkAdFile(source, host.release, each),
    };
  }
  const description = new SubmitDescription(source, { host, files });
  return { features: submitFeatures({ description, vocabulary }), check: (each) => checkSubmit(description, each) };
}
