import path from "node:path";
import type { Release } from "../../catalog/release";
import type { ClassAd } from "../../classad/ad";
import { readOneAd } from "../../tools/ad-file";
import { Disk } from "../../tools/disk";
import { systemHost } from "../../tools/system-host";

/** A submit file stands for its first job. */
export async function readJob(file: string, release: Release): Promise<ClassAd> {
  const files = new Disk();
  const source = files.read(path.resolve(file));
  // An ad has neither of these. The submit language is loaded only if it may be needed, as that takes a while.
  if (typeof source !== "string" && /^[ \t]*(?:queue\b(?![ \t]*=)|executable[ \t]*=)/im.test(source.text)) {
    const { jobAdFromSubmitFile } = await import("./submit-file");
    return jobAdFromSubmitFile(source, { host: systemHost(release), files });
  }
  return readOneAd(file, { release });
}
