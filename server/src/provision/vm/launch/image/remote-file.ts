/** Reads parts of an image where it is, with the programs that every host has. */
import type { Access } from "../../../../pools/pool";
import { asBuffer } from "../../../../text/bytes";
import { UserError } from "../../../../text/errors";
import { onHost } from "../../../../tools/host-files";

export const SECTOR = 512;
const PATIENCE = 4;

/** What is wrong with an image, as the rest of a sentence that starts with its name, and then the cure. */
export class Flaw extends UserError {}

export const AFRESH = "Copy or build it again.";

const LOOK = `
if [ ! -e "$1" ]; then echo missing
elif [ ! -r "$1" ]; then echo unreadable
elif [ -d "$1" ]; then echo folder
elif [ ! -f "$1" ]; then echo special
else echo file $(wc -c <"$1") $(LC_ALL=C ls -ldL "$1" | cut -c 3)
fi`;

const READ = `
file=$1 count=$2; shift 2
for skip; do dd if="$file" bs=${SECTOR} skip="$skip" count="$count" conv=sync 2>/dev/null || exit; done`;

const LIST = `
cd "$1" || exit
for name in *; do
  if [ -f "$name" ] && [ -r "$name" ]; then echo $(wc -c <"$name") "$name"; else echo - "$name"; fi
done`;

export class RemoteFile {
  /** For messages. */
  readonly host: string;

  constructor(
    private readonly access: Access,
    readonly path: string,
    private readonly signal?: AbortSignal,
  ) {
    this.host = access.ssh ?? "this machine";
  }

  /** `writable` is by its mode, which a copy inherits. */
  async look(): Promise<{ kind: string; bytes: number; writable: boolean }> {
    const [kind = "", bytes = 0, mode] = (await this.run(LOOK)).toString().trim().split(" ");
    return { kind, bytes: Number(bytes), writable: mode === "w" };
  }

  /** So many bytes from each of the offsets, which are whole sectors. Each part is padded to whole sectors. */
  async read(offsets: readonly number[], length: number): Promise<Buffer> {
    const sectors = Math.ceil(length / SECTOR);
    const data = await this.run(READ, [sectors, ...offsets.map((offset) => offset / SECTOR)].map(String));
    if (data.length === offsets.length * sectors * SECTOR) return data;
    throw new Flaw("changed while it was being read. Wait until it has been written.");
  }

  /** Of a folder. What is no readable file has no size. */
  async list(): Promise<{ name: string; bytes?: number }[]> {
    const lines = (await this.run(LIST)).toString().matchAll(/^(\d+|-) (.*)$/gm);
    return [...lines].map(([, bytes, name = ""]) => ({ name, bytes: bytes === "-" ? undefined : Number(bytes) }));
  }

  /** Node 20 has no zstd. Undefined if the host has none either, and short if the data is damaged. */
  async unzstd(input: Buffer): Promise<Buffer | undefined> {
    // The data is followed by the next cluster's, of which zstd complains.
    const output = await this.run("command -v zstd >/dev/null || exit 0; echo; zstd -dcq; exit 0", [], input);
    return output.length === 0 ? undefined : output.subarray(1);
  }

  private run(script: string, args: readonly string[] = [], input?: Buffer): Promise<Buffer> {
    const call = onHost(this.host, `read ${this.path}`, script, [this.path, ...args]);
    return this.access.runner.run(
      { ...call, effect: "reads", input, patience: PATIENCE, parse: asBuffer },
      this.signal,
    );
  }
}
