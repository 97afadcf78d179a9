import { UsageError } from "../../../text/errors";

export const DEFAULT_SIZE_MIB = 4096;
/** What the system takes of the guest's disk, with the file system's own share. */
export const SYSTEM_MIB = 1024;
const LEAST_SIZE_MIB = 1536;
/** What a DOS partition table can describe. */
const MOST_SIZE_MIB = 2 * 1024 ** 2 - 1;

export interface ImageOrder {
  /** An absolute path. */
  readonly file: string;
  readonly overwrite: boolean;
  /** Of the disk that the guest sees. */
  readonly sizeMiB: number;
  readonly mirror?: string;
  /** Beyond those that every guest has. */
  readonly packages: readonly string[];
  /** Whether cloud-init runs the seed, and not the image's own unit. */
  readonly cloudInit: boolean;
}

export function checkOrder({ sizeMiB, mirror, packages }: ImageOrder): void {
  if (sizeMiB < LEAST_SIZE_MIB || sizeMiB > MOST_SIZE_MIB) {
    throw new UsageError(`A disk of ${sizeMiB} MiB will not do. Give a size of at least 1.5G, and under 2T.`);
  }
  // To apt, a minus at the end means "remove".
  const odd = packages.find((name) => !/^[a-z\d][a-z\d+.-]*[a-z\d+]$/.test(name));
  if (odd !== undefined) throw new UsageError(`"${odd}" is not the name of a Debian package. Give one such as git.`);
  const fault = mirror === undefined ? undefined : mirrorFault(mirror);
  if (fault) throw new UsageError(fault);
}

/** The address is not repeated, since it may hold a password. */
export function mirrorFault(mirror: string): string | undefined {
  if (!/^https?:\/\/\S+$/.test(mirror) || !URL.canParse(mirror)) return "Give the mirror as an http or https address.";
  const { username, password } = new URL(mirror);
  if (username || password)
    return "The mirror's address holds a login, which every guest would carry. Give one without.";
  return undefined;
}
