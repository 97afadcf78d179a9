import { gzipSync } from "node:zlib";

const BLOCK = 512;
/** Where a ustar header has its fields. */
const AT = { name: 0, mode: 100, uid: 108, gid: 116, size: 124, time: 136, checksum: 148, type: 156, magic: 257 };

/** A .tar.gz of plain files that only their owner may read. Each name is ASCII, and under 100 characters. */
export function tarball(files: ReadonlyMap<string, Uint8Array>): Uint8Array {
  const entries = [...files].flatMap(([name, content]) => [
    header(name, content.length),
    content,
    Buffer.alloc((BLOCK - (content.length % BLOCK)) % BLOCK),
  ]);
  return gzipSync(Buffer.concat([...entries, Buffer.alloc(2 * BLOCK)]));
}

function header(name: string, size: number): Buffer {
  const block = Buffer.alloc(BLOCK);
  const octal = (at: number, digits: number, value: number) => block.write(value.toString(8).padStart(digits, "0"), at);
  block.write(name, AT.name);
  octal(AT.mode, 7, 0o600);
  octal(AT.uid, 7, 0);
  octal(AT.gid, 7, 0);
  octal(AT.size, 11, size);
  octal(AT.time, 11, 0);
  block.write("0", AT.type);
  block.write("ustar\u000000", AT.magic);
  // The sum takes its own field for spaces.
  block.write(" ".repeat(8), AT.checksum);
  const sum = block.reduce((total, byte) => total + byte, 0);
  octal(AT.checksum, 7, sum);
  return block;
}
