declare const brand: unique symbol;

/** An HTCondor version. A later one is a larger number. */
export type Release = number & { readonly [brand]: true };

export function release(major: number, minor: number, patch = 0): Release {
  return (major * 1_000_000 + minor * 1000 + patch) as Release;
}

export const OLDEST = release(8, 8);
export const NEWEST = release(25, 7, 2);

/** Reads `X.Y.Z` or `X.Y`. */
export function parseRelease(text: string): Release | undefined {
  const match = /^(\d{1,3})\.(\d{1,3})(?:\.(\d{1,3}))?$/.exec(text);
  return match ? release(Number(match[1]), Number(match[2]), Number(match[3] ?? 0)) : undefined;
}

/** The one that the settings name, if there are any and they do. */
export function releaseIn(settings: { readonly condorVersion?: string } | undefined): Release {
  return parseRelease(settings?.condorVersion ?? "") ?? NEWEST;
}

export function formatRelease(version: Release): string {
  return [1_000_000, 1000, 1].map((unit) => Math.floor(version / unit) % 1000).join(".");
}
