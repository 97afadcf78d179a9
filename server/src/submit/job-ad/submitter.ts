/** What condor_submit takes from the machine and the user that run it. */
export interface Submitter {
  readonly arch: string;
  readonly opSys: string;
  /** Its FILESYSTEM_DOMAIN and UID_DOMAIN. */
  readonly domain: string;
  readonly owner: string;
}

export const EXAMPLE_SUBMITTER: Submitter = { arch: "X86_64", opSys: "LINUX", domain: "example.org", owner: "user" };

/** The macros that condor_submit supplies there, for the first cluster of an empty queue. */
export function macrosOf({ arch, opSys }: Submitter, file: string): Record<string, string> {
  return {
    ARCH: arch,
    OPSYS: opSys,
    IsLinux: String(opSys === "LINUX"),
    IsWindows: String(opSys === "WINDOWS"),
    Cluster: "1",
    ClusterId: "1",
    SUBMIT_FILE: file,
  };
}
