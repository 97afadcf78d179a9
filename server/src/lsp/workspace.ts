import type { PoolNames } from "../catalog/pool-names";
import { type Release, releaseIn } from "../catalog/release";
import { Vocabulary } from "../catalog/vocabulary";
import { Configuration } from "../config/configuration";
import { isInside } from "../config/paths";
import {
  asReadBy,
  configFeatures,
  type Features,
  findingsOf,
  isOnDisk,
  madeUpAt,
  type OpenFile,
  uriOfPath,
} from "../editor";
import type { Language } from "../rules";
import { checkConfiguration, type CheckSettings } from "../rules/config";
import type { Diagnostic } from "../rules/rule";
import { Disk } from "../tools/disk";
import { systemHost } from "../tools/system-host";
import { type LoneFile, openLoneFile } from "./lone-file";
import { Overlay } from "./overlay";
import { SettingsInEffect } from "./settings";
import { Watcher } from "./watcher";

export interface WorkspaceOptions {
  readonly trusted: boolean;
  /** Paths, not URIs. */
  readonly folders: readonly string[];
  /** Only to find the user's settings. The editor's environment is not the daemons', so `$ENV()` stays unknown. */
  readonly env: NodeJS.ProcessEnv;
  /** Anything that was worked out may now be out of date. */
  readonly onChange: () => void;
  readonly onFailure: (what: string, error: unknown) => void;
}

/** The open files and the configurations around them. Each is worked out when asked for, and kept until a change. */
export class Workspace {
  private readonly watcher = new Watcher(() => this.diskChanged());
  private readonly files: Overlay;
  private readonly settingsInEffect: SettingsInEffect;
  private readonly byFile = new Map<string, Configuration>();
  private readonly byFilesRead = new Map<string, Configuration>();
  private readonly findings = new WeakMap<Configuration | LoneFile, readonly Diagnostic[]>();
  private readonly languages = new Map<string, Language>();
  private readonly loneFiles = new Map<string, LoneFile>();
  private pool: PoolNames | undefined;

  constructor(private readonly options: WorkspaceOptions) {
    const { trusted, folders, env } = options;
    const disk = new Disk(trusted ? undefined : folders);
    const mayWatch = (file: string) => trusted || folders.some((folder) => isInside(folder, file));
    this.settingsInEffect = new SettingsInEffect(trusted ? folders : [], env, this.watcher);
    this.files = new Overlay({
      read: (file) => {
        if (mayWatch(file)) this.watcher.watchFile(file);
        if (trusted) this.watcher.watchTarget(file);
        return disk.read(file);
      },
      list: (folder) => {
        if (mayWatch(folder)) this.watcher.watchFolder(folder);
        return disk.list(folder);
      },
    });
  }

  get release(): Release {
    return releaseIn(this.settingsInEffect.read().settings);
  }

  /** Why the settings file is not in effect, if it is broken. */
  get settingsFault(): { readonly file: string; readonly message: string } | undefined {
    return this.settingsInEffect.read().fault;
  }

  edit(file: string, text: string, language: Language = "config"): void {
    this.languages.set(file, language);
    this.files.set(file, text);
    // An ad file reads no other, so a large one is not checked again for an edit elsewhere.
    for (const other of this.loneFiles.keys()) {
      if (other === file || this.languageOf(other) === "submit") this.loneFiles.delete(other);
    }
    this.forget();
  }

  close(file: string): void {
    this.languages.delete(file);
    this.files.delete(file);
    this.diskChanged();
  }

  /** The loaded pool's attributes, or none. */
  usePool(pool: PoolNames | undefined): void {
    if (pool === this.pool) return;
    this.pool = pool;
    this.loneFiles.clear();
    this.forget();
  }

  openPaths(): string[] {
    return this.files.paths();
  }

  /** Nothing, if it is not open. */
  languageOf(file: string): Language | undefined {
    return this.languages.get(file);
  }

  features(file: string): Features | undefined {
    if (this.languageOf(file) !== "config") return this.loneFile(file)?.features;
    const open = this.file(file);
    return open && configFeatures(open);
  }

  /** Those in one open file. */
  findingsOf(file: string): readonly Diagnostic[] {
    const lone = this.loneFile(file);
    const all = lone
      ? this.checked(lone, (settings) => lone.check(settings))
      : this.findingsIn(this.configurationAround(file));
    return all.filter(({ source }) => source.path === file);
  }

  /** A file of a configuration. Nothing, if it cannot be read. */
  file(file: string): OpenFile | undefined {
    const own = this.configurationAround(file);
    const loaded = own.reading.files.find(({ source }) => source.path === file);
    // The names in an effective configuration lead back to the files that it was made from.
    const shown = madeUpAt(uriOfPath(file));
    const configuration =
      shown?.kind === "effective" ? asReadBy(shown.daemon, this.configurationAround(shown.file)) : own;
    const vocabulary = new Vocabulary(configuration.release, this.checkSettings.site, this.pool);
    return loaded && { ...loaded, configuration, vocabulary };
  }

  configurationAround(file: string): Configuration {
    const configuration = this.byFile.get(file) ?? this.share(this.load(file));
    this.byFile.set(file, configuration);
    return configuration;
  }

  /** In all its files. */
  findingsIn(configuration: Configuration): readonly Diagnostic[] {
    return this.checked(configuration, (settings) => checkConfiguration(configuration, settings));
  }

  dispose(): void {
    this.watcher.clear();
  }

  private get checkSettings(): CheckSettings {
    return { ...this.settingsInEffect.read().settings, pool: this.pool };
  }

  private checked(
    subject: Configuration | LoneFile,
    check: (settings: CheckSettings) => Diagnostic[],
  ): readonly Diagnostic[] {
    const onFailure = (code: string, error: unknown) => this.options.onFailure(`The rule ${code}`, error);
    const findings = this.findings.get(subject) ?? findingsOf(check, this.checkSettings, onFailure);
    this.findings.set(subject, findings);
    return findings;
  }

  private loneFile(file: string): LoneFile | undefined {
    const language = this.languageOf(file);
    if (language === undefined || language === "config") return undefined;
    let lone = this.loneFiles.get(file);
    const source = lone ? undefined : this.files.readOpen(file);
    if (source) {
      const files = isOnDisk(file) ? this.files : undefined;
      lone = openLoneFile(language, source, { host: systemHost(this.release), settings: this.checkSettings, files });
      this.loneFiles.set(file, lone);
    }
    return lone;
  }

  private load(file: string): Configuration {
    const { machine } = this.settingsInEffect.read().settings;
    const surroundings = { files: this.files, host: systemHost(this.release), machine };
    return isOnDisk(file) ? Configuration.around(file, surroundings) : new Configuration({ focus: file }, surroundings);
  }

  /** Files that lead to the same reading share it, so that it is checked once. Two hosts of one tree do not. */
  private share(configuration: Configuration): Configuration {
    const { tree, reading } = configuration;
    const key = JSON.stringify([tree.root, tree.directory, reading.files.map(({ source }) => source.path)]);
    const shared = this.byFilesRead.get(key) ?? configuration;
    this.byFilesRead.set(key, shared);
    return shared;
  }

  private diskChanged(): void {
    // Whatever is still of interest is watched again when it is next read.
    this.watcher.clear();
    this.settingsInEffect.forget();
    this.loneFiles.clear();
    this.forget();
  }

  private forget(): void {
    this.byFile.clear();
    this.byFilesRead.clear();
    this.options.onChange();
  }
}
