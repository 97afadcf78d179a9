/** Reads a tree's files in the order in which HTCondor does. */
import path from "node:path";
import { compareStrings } from "../classad/operators/comparison";
import { printScalar } from "../classad/printer";
import { evaluateAlone } from "../macro/numbers";
import { type MacroFile, parseMacroFile } from "../macro/parser";
import { hasUnknown } from "../macro/unknown";
import type { Place, Source } from "../text/source";
import { Traced } from "../text/traced";
import { encodingFault } from "./encoding";
import { MAX_FILE_BYTES, type Unreadable } from "./files";
import type { FaultKind, Gap, LoadedFile, Reading, Status, Surroundings } from "./model";
import { locate, type Located } from "./paths";
import { type Include, Runner, type Shared } from "./runner";
import { Table } from "./table";
import type { Tree } from "./tree";

interface Request {
  readonly role: LoadedFile["role"];
  readonly place: Place | undefined;
  readonly optional: boolean;
  readonly status: Status;
}

/** HTCondor's own limit. */
const MAX_INCLUDE_DEPTH = 20;
/** Files that each include the next twice would otherwise be read a million times. */
const MAX_FILES = 2000;
const MAX_TOTAL_CHARACTERS = 16 << 20;

const WHY_UNREADABLE: Readonly<Partial<Record<Unreadable, string>>> = {
  denied: "cannot be opened by this user, so Poolkeeper does not check it",
  folder: "is a folder. Name a file, or put the folder in LOCAL_CONFIG_DIR",
  device: "is a device or a pipe, not a file, so Poolkeeper does not read it",
  "too-large": `is larger than ${MAX_FILE_BYTES >> 20} MiB, so Poolkeeper does not read it`,
};

const parsed = new WeakMap<Source, MacroFile>();

export class Loader implements Shared {
  readonly reading: Reading = {
    files: [],
    directories: [],
    definitions: [],
    uses: [],
    faults: [],
    gaps: [],
    skipped: [],
  };
  readonly table: Table;
  private readonly underWay: string[] = [];
  private characters = 0;

  constructor(
    private readonly tree: Tree,
    readonly surroundings: Surroundings,
  ) {
    this.table = new Table(surroundings, tree.root === undefined ? undefined : path.dirname(tree.root));
  }

  load(): void {
    const { root, directory, focus } = this.tree;
    const given = (role: Request["role"]): Request => ({ role, place: undefined, optional: false, status: "active" });
    if (root !== undefined) {
      this.readFile({ path: root, certain: true }, given("root"));
      const directories = this.valueOf("LOCAL_CONFIG_DIR");
      this.readDirectories();
      this.readLocalFiles();
      if (this.valueOf("LOCAL_CONFIG_DIR") !== directories) this.readDirectories();
      this.applyAutoUse();
      return;
    }
    this.noteGap("elsewhere", undefined);
    if (directory !== undefined) this.readDirectory(directory, given("directory"));
    else if (focus !== undefined) this.readFile({ path: focus, certain: true }, given("fragment"));
  }

  include({ path: written, command, optional, place, status }: Include): void {
    this.readNamed(command ? "|" : written, { role: "include", place, optional, status });
  }

  private readDirectories(): void {
    const request = this.requestBy("LOCAL_CONFIG_DIR", "directory");
    for (const written of itemsIn(this.valueOf("LOCAL_CONFIG_DIR"))) {
      const folder = locate(written, this.tree);
      const listed = folder !== undefined && this.readDirectory(folder.path, request);
      if (!folder) this.noteGap("unknown-path", request.place);
      else if (!listed && !folder.certain) this.noteGap("elsewhere", request.place, written);
    }
  }

  private readDirectory(folder: string, request: Request): boolean {
    const names = this.surroundings.files.list(folder)?.toSorted(compareStrings);
    if (!names) return false;
    const pattern = this.valueOf("LOCAL_CONFIG_DIR_EXCLUDE_REGEXP");
    const excluded = new Set(pattern === "" ? [] : names.filter((name) => matches(pattern, name, this.surroundings)));
    const read = names.filter((name) => !excluded.has(name));
    this.reading.directories.push({ path: folder, read, excluded: [...excluded] });
    for (const name of read) this.readFile({ path: path.join(folder, name), certain: false }, request);
    return true;
  }

  /** A local file may name further ones, which then replace those that are left. */
  private readLocalFiles(): void {
    const required = this.valueOf("REQUIRE_LOCAL_CONFIG_FILE");
    const optional = /^f/i.test(required) || hasUnknown(required);
    const done = new Set<string>();
    let list = "";
    let left: string[] = [];
    while (done.size < MAX_FILES) {
      const latest = this.valueOf("LOCAL_CONFIG_FILE");
      if (latest !== "" && latest !== list)
        left = (latest.includes("|") ? [latest] : itemsIn(latest)).filter((each) => !done.has(each));
      list = latest || list;
      const next = left.shift();
      if (next === undefined) return;
      done.add(next);
      this.readNamed(next, { ...this.requestBy("LOCAL_CONFIG_FILE", "local"), optional });
    }
  }

  /** `AUTO_USE_ROLE_Execute = true` is a `use` line after all the files. */
  private applyAutoUse(): void {
    for (const { name, place, use } of [...this.table.all()]) {
      const [, category, template] = /^AUTO_USE_([a-z]+)_(\w+)$/i.exec(name) ?? [];
      if (category === undefined || template === undefined) continue;
      const usedAt = use?.place ?? place;
      const source = {
        path: name,
        text: `if $(${name})\nuse ${category} : ${template}\nendif\n`,
        builtIn: true,
        usedAt,
      };
      // HTCondor only complains of a fault here, and goes on.
      const reading = { ...this.reading, faults: [], skipped: [] };
      const shared = { surroundings: this.surroundings, table: this.table, reading, include: this.include.bind(this) };
      new Runner(shared, source).run(parseMacroFile(source).statements, "active");
    }
  }

  private readNamed(written: string, request: Request): void {
    const file = written.includes("|") ? undefined : locate(written, this.tree);
    if (file) this.readFile(file, request);
    else
      this.noteGap(
        written.includes("|") ? "command" : hasUnknown(written) ? "unknown-path" : "elsewhere",
        request.place,
      );
  }

  private readFile({ path: file, certain }: Located, request: Request): void {
    const { role, place, status } = request;
    const fault = (kind: FaultKind, message: string, where = place) => {
      if (where) this.reading.faults.push({ kind, place: where, message, status });
    };
    if (this.underWay.includes(file) || this.underWay.length >= MAX_INCLUDE_DEPTH) {
      const chain = [...this.underWay, file].map((each) => path.basename(each)).join(" → ");
      fault("include-loop", `These files include each other without end, or too deeply: ${chain}.`);
      return;
    }
    if (this.reading.files.length >= MAX_FILES || this.characters > MAX_TOTAL_CHARACTERS) {
      const message = "Poolkeeper stops reading here: the configuration is too large. Is a file included many times?";
      if (!this.reading.faults.some(({ kind }) => kind === "unreadable-file")) fault("unreadable-file", message);
      this.table.open = true;
      return;
    }

    const source = this.surroundings.files.read(file);
    if (source === "missing" && certain) {
      const cure = role === "include" ? "write include ifexist" : "set REQUIRE_LOCAL_CONFIG_FILE = false";
      if (!request.optional) fault("missing-file", `${file} does not exist. Create it, or ${cure}.`);
    } else if (typeof source === "string") {
      const why = file === "/dev/null" ? undefined : WHY_UNREADABLE[source];
      if (why)
        fault("unreadable-file", `${file} ${why}.`, place ?? { source: { path: file, text: "" }, start: 0, end: 0 });
      if (file !== "/dev/null") this.noteGap("elsewhere", place, file);
    } else {
      this.runFile(source, request, fault);
    }
  }

  private runFile(
    source: Source,
    { role, place, status }: Request,
    fault: (kind: FaultKind, message: string, where: Place) => void,
  ): void {
    const file = parsed.get(source) ?? parseMacroFile(source);
    parsed.set(source, file);
    this.reading.files.push({ ...file, role, namedAt: place });
    this.characters += source.text.length;
    const encoding = encodingFault(source);
    if (encoding !== undefined) fault("encoding", encoding, { source, start: 0, end: Math.min(1, source.text.length) });
    for (const { span, message } of file.findings) fault("syntax", message, { source, ...span });

    this.underWay.push(source.path);
    new Runner(this, source).run(file.statements, status);
    this.underWay.pop();
  }

  private noteGap(why: Gap["why"], place: Place | undefined, path?: string): void {
    this.table.open = true;
    this.reading.gaps.push({ why, place, path, after: this.reading.definitions.length });
  }

  private requestBy(knob: string, role: Request["role"]): Request {
    const found = this.table.find(knob);
    const place =
      found instanceof Traced ? undefined : (found?.use?.place ?? found?.statement.value.locate() ?? found?.place);
    return { role, place, optional: false, status: "active" };
  }

  private valueOf(knob: string): string {
    const raw = this.table.lookup(knob);
    return raw ? this.table.interimExpander().expand(raw).text.trim() : "";
  }
}

function itemsIn(list: string): string[] {
  return list.split(/[\s,]+/).filter(Boolean);
}

function matches(pattern: string, name: string, { host }: Surroundings): boolean {
  return evaluateAlone(`regexp(${printScalar(pattern, "old")}, ${printScalar(name, "old")})`, host) === true;
}
