/** From a path in a configuration, which is one on the pool's machine, to a file that we can read. */
import path from "node:path";
import { hasUnknown, knownParts } from "../macro/unknown";
import type { Tree } from "./tree";

export interface Located {
  readonly path: string;
  /** Whether it is surely the very path that HTCondor would open, so that its absence is a fault. */
  readonly certain: boolean;
}

const INSTALLED = /^\/etc\/condor(?:-ce)?(?=\/|$)/;

/** Nothing, if it depends on something unknown. */
export function locate(written: string, { root, focus }: Tree): Located | undefined {
  if (root === undefined) return undefined;
  const home = path.dirname(root);
  const installed = INSTALLED.test(home);
  // A checkout stands for /etc/condor, whatever it is called.
  const moved = !installed && INSTALLED.test(written);
  const local = path.resolve(home, moved ? written.replace(INSTALLED, ".") : written);
  if (hasUnknown(local)) return focus === undefined ? undefined : reaching(focus, local);
  return { path: local, certain: !moved && path.isAbsolute(written) && (installed || isInside(home, local)) };
}

/** `hosts/$(HOSTNAME).conf` is taken to be the host's file that the user is looking at. */
function reaching(focus: string, pattern: string): Located | undefined {
  const parts = knownParts(pattern);
  const matches = (candidate: string) =>
    candidate.split(path.sep).length === pattern.split(path.sep).length && fits(candidate, parts);
  const found = [focus, path.dirname(focus)].find(matches);
  return found === undefined ? undefined : { path: found, certain: false };
}

/** Whether the text is the parts in order, with anything between them. */
function fits(text: string, [first = "", ...rest]: readonly string[]): boolean {
  let at = text.startsWith(first) ? first.length : -1;
  for (const part of rest.slice(0, -1)) {
    const found = at < 0 ? -1 : text.indexOf(part, at);
    at = found < 0 ? -1 : found + part.length;
  }
  return at >= 0 && text.slice(at).endsWith(rest.at(-1) ?? "");
}

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative !== ".." && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}
