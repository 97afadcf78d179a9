/** Something a test needs cannot be had on this machine. The message says why, and `packages` what root could add. */
export class Unavailable extends Error {
  name = "Unavailable";

  constructor(message, { packages = [], ...options } = {}) {
    super(message, options);
    this.packages = packages;
  }
}

/** The one line that root must run for all that a run found missing. Nothing, if there is no such package. */
export function adviseOn(packages) {
  if (packages.length === 0) return "";
  const install = `apt-get install -y --no-install-recommends ${[...new Set(packages)].sort().join(" ")}`;
  return `\n\nTo install what is missing, run this line, and then try again:\n\n  sudo sh -c 'apt-get update; ${install}'`;
}
