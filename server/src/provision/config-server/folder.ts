/** The served folder: base.conf, and hosts/NAME.conf. */
import path from "node:path";
import { MAX_FILE_BYTES, type Unreadable } from "../../config/files";
import { Disk } from "../../tools/disk";

export const BASE = "base.conf";
const HOSTS = "hosts";

/** A file's text, by its name within the folder. */
export interface Part {
  readonly name: string;
  readonly text: string;
}

export interface Unread {
  readonly name: string;
  readonly problem: string;
}

/** What the folder holds for one host, at one moment. */
export interface Look {
  readonly base: Part | Unread;
  readonly own?: Part | Unread;
  /** Of hosts/. An editor may take a file away for a moment while it saves. */
  readonly names: readonly string[];
}

const WHY: Readonly<Record<Unreadable, string>> = {
  missing: "does not exist. Create it.",
  folder: "is a folder. Put a file there.",
  device: "is a device or a pipe. Put a file there.",
  "too-large": `is larger than ${MAX_FILE_BYTES >> 20} MiB. Shorten it.`,
  denied: "cannot be opened. Let this user read it.",
  outside: "is a link that leads out of the folder. Put the real thing there.",
};

export class ServedFolder {
  private readonly disk: Disk;

  constructor(private readonly root: string) {
    this.disk = new Disk([root]);
  }

  /** The host's name is only ever compared with those in hosts/. No path is made of it. */
  look(host: string): Look {
    const base = this.read(BASE);
    const folder = path.join(this.root, HOSTS);
    const names = this.disk.list(folder);
    if (!names) {
      const found = this.disk.read(folder);
      if (found === "missing" || host === "") return { base, names: [] };
      const problem = `${HOSTS} ${found === "outside" ? WHY.outside : "is not a folder that this user can list."}`;
      return { base, own: { name: HOSTS, problem }, names: [] };
    }
    for (const wanted of ownNames(host)) {
      const [name, twin] = names.map((each) => `${HOSTS}/${each}`).filter((each) => each.toLowerCase() === wanted);
      if (name === undefined) continue;
      const own = twin ? { name, problem: `${name} and ${twin} are for one host. Remove one.` } : this.read(name);
      return { base, own, names };
    }
    return { base, names };
  }

  private read(name: string): Part | Unread {
    const source = this.disk.read(path.join(this.root, name));
    if (typeof source === "string") return { name, problem: `${name} ${WHY[source]}` };
    // On Windows condor_urlfetch writes its copy in text mode, which would double each CR.
    return { name, text: source.text.replace(/\r\n?/g, "\n") };
  }
}

/** What a host's own file may be called, in lower case: by its full name, else by the first part of that. */
export function ownNames(host: string): string[] {
  return host === "" ? [] : [host, host.replace(/\..*/, "")].map((name) => `${HOSTS}/${name}.conf`);
}
