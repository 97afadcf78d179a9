import { type Release, release } from "../../catalog/release";
import { hasUnknown } from "../../macro/unknown";
import type { Queue } from "../../submit/model";
import type { Line } from "./subject";

/** From here on, an image alone makes a vanilla job a container job. */
const IMPLIED_CONTAINER = release(23, 0);

/** The commands in effect at one `queue` statement, under their usual names. */
export class Job {
  private readonly commands = new Map<string, Line>();

  constructor(
    readonly queue: Queue,
    lines: readonly Line[],
    private readonly release: Release,
  ) {
    for (const line of lines) {
      const { command, setting } = line;
      if (!command) continue;
      const value = queue.value(setting.name);
      const atMost = queue.status === "active" ? line.atMost : "warning";
      // An empty value is as good as none.
      if (value?.text.trim()) this.commands.set(command.name.toLowerCase(), { setting, command, value, atMost });
    }
  }

  lines(): Iterable<Line> {
    return this.commands.values();
  }

  /** Also one that only may be in effect. */
  has(name: string): boolean {
    return this.commands.has(name);
  }

  /** The line that is sure to be in effect. */
  line(name: string): Line | undefined {
    const line = this.commands.get(name);
    return line?.setting.status === "active" ? line : undefined;
  }

  /** In lower case. Nothing, if it is not set or not known. */
  word(name: string): string | undefined {
    const text = this.line(name)?.value.text;
    return text === undefined || hasUnknown(text) ? undefined : text.trim().toLowerCase();
  }

  /** Nothing, if it is not known. */
  get universe(): string | undefined {
    if (this.has("universe")) return /^\d+$/.test(this.word("universe") ?? "") ? undefined : this.word("universe");
    return this.queue.partial ? undefined : "vanilla";
  }

  /** Those that `condor_submit` surely wants a port for. */
  get services(): string[] {
    const names = this.line("container_service_names")?.value.text ?? "";
    const hasImage = (this.line("container_image") ?? this.line("docker_image")) !== undefined;
    const isImplied = this.universe === "vanilla" && hasImage && this.release >= IMPLIED_CONTAINER;
    const areRead = isImplied || /^(?:docker|container)$/.test(this.universe ?? "");
    return areRead && !hasUnknown(names) ? (names.match(/[^\s,]+/g) ?? []) : [];
  }

  get isInContainer(): boolean {
    return (
      this.has("docker_image") || this.has("container_image") || /^(?:docker|container)$/.test(this.universe ?? "")
    );
  }
}
