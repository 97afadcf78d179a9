import { checkNamedLinks } from "../../../pools/links/choose";
import type { LinkReport } from "../../../pools/links/health";
import { loadLinks } from "../../../pools/links/link";
import { findSettingsFile } from "../../../pools/settings/location";
import { print, printJson } from "../../output";
import { choosePools } from "../choose-pool";
import type { PoolOptions } from "../pool-options";

export type LinkOptions = Omit<PoolOptions, "pool">;

export function readLinks(names: readonly string[], options: LinkOptions, signal: AbortSignal): Promise<LinkReport[]> {
  const pools = choosePools(options);
  return checkNamedLinks(names, loadLinks(options.settings ?? findSettingsFile([], process.env), pools), pools, signal);
}

/** A pool that cannot be read is a failed query, even though its links may work. */
export function printLinks(reports: readonly LinkReport[], { format }: LinkOptions, text: string): void {
  if (format === "json") {
    printJson(reports.map(({ link, ...rest }) => ({ ...link, from: link.from.name, to: link.to.name, ...rest })));
  } else {
    print(text);
  }
  const checks = reports.flatMap((report) => report.checks);
  if (checks.some(({ result, cause }) => result === "failed" || cause === "pool-unreachable")) process.exitCode = 1;
}
