import path from "node:path";
import { Configuration } from "../../config/configuration";
import type { FileSystem } from "../../config/files";
import type { Definition, Surroundings } from "../../config/model";
import { isInside } from "../../config/paths";
import type { Tree } from "../../config/tree";
import { linesOf, type Place } from "../../text/source";
import type { DaemonView } from "./daemon-view";

/** The files to compare. Who reads them, and on which machine, is for the daemon to say. */
export interface Files extends Pick<Surroundings, "files" | "host"> {
  readonly tree: Tree;
}

/** A tree as one running daemon would read it, if it stood where that daemon's own does. */
export class TreeView {
  readonly configuration: Configuration;
  /** The folder of the first file, here and on the daemon's host. */
  private readonly home: string;
  private readonly installed: string | undefined;

  constructor({ tree, files, host }: Files, daemon: DaemonView) {
    const { subsystem, localName, release } = daemon;
    this.home = path.dirname(tree.root ?? tree.directory ?? tree.focus ?? "");
    this.installed = tree.root === undefined ? undefined : daemon.find("CONFIG_ROOT")?.value;
    const moved: FileSystem = {
      read: (file) => files.read(this.here(file)),
      list: (folder) => files.list(this.here(folder)),
    };
    const surroundings = { files: moved, host: { ...host, release }, subsystem, localName, machine: daemon.givens() };
    this.configuration = new Configuration(tree, surroundings);
  }

  /** Whether the tree speaks for the file that a daemon's knob came from, even by no longer having it. */
  covers(origin: string): boolean {
    const { tree, reading } = this.configuration;
    if (reading.gaps.length === 0) return true;
    const file = this.here(origin.replace(/, line \d+.*$/s, ""));
    if (tree.root === undefined)
      return reading.files.some(({ source }) => path.basename(source.path) === path.basename(file));
    const inFolder = reading.directories.some((folder) => this.here(folder.path) === path.dirname(file));
    return inFolder || this.configuration.reads(file);
  }

  /** Whether it extends an earlier value, which something that we cannot see may have made. */
  growsFromUnseen(definition: Definition): boolean {
    const { definitions, gaps } = this.configuration.reading;
    if (!definition.grows || gaps.length === 0) return false;
    let base: Definition | undefined = definition;
    while (base?.grows) base = base.previous;
    const [from, to] = [base ? definitions.indexOf(base) : -1, definitions.indexOf(definition)];
    return gaps.some(({ after }) => after > from && after <= to);
  }

  /** `config.d/20-policy.conf:8`. */
  label({ source, start }: Place): string {
    const file = isInside(this.home, source.path) ? path.relative(this.home, source.path) : source.path;
    return `${file}:${linesOf(source).positionAt(start).line + 1}`;
  }

  /** A copy of the tree names its files by where they are installed, and must not read the installed ones. */
  private here(file: string): string {
    const { home, installed } = this;
    if (!installed || !path.isAbsolute(file) || !isInside(installed, file)) return file;
    return isInside(installed, home) && isInside(home, file) ? file : path.join(home, path.relative(installed, file));
  }
}
