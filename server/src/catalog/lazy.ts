// Indexes are built on first use, so that a command which needs none of them starts quickly.
import type { Release } from "./release";

export function lazy<T extends object>(build: () => T): () => T {
  let built: T | undefined;
  return () => (built ??= build());
}

export function perRelease<T extends object>(build: (release: Release) => T): (release: Release) => T {
  const built = new Map<Release, T>();
  return (release) => {
    const value = built.get(release) ?? build(release);
    built.set(release, value);
    return value;
  };
}
