/** The least ISO 9660 volume that holds a few files. Linux mounts it from a CD-ROM drive and from a disk alike. */

const SECTOR = 2048;
/** Sectors. Those before the first belong to the system, and stay empty. */
const DESCRIPTOR = 16;
const TERMINATOR = 17;
const LITTLE_PATH_TABLE = 18;
const BIG_PATH_TABLE = 19;
const ROOT = 20;
const FIRST_FILE = 21;
/** Readers look a little past the last file. */
const PADDING = 8;

const PATH_TABLE_BYTES = 10;
/** 1970-01-01, so that equal files make equal volumes. */
const DATE = [70, 1, 1, 0, 0, 0, 0];

/** Names are stored in capitals, and Linux shows them in small letters. The files' records must fit one sector. */
export function isoVolume(label: string, files: Readonly<Record<string, string>>): Uint8Array {
  let next = FIRST_FILE;
  const placed = Object.entries(files)
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([name, text]) => {
      const file = { name: `${name.toUpperCase()}.;1`, bytes: Buffer.from(text), sector: next };
      next += Math.ceil(file.bytes.length / SECTOR);
      return file;
    });
  const sectors = next + PADDING;
  const volume = Buffer.alloc(sectors * SECTOR);
  const put = (sector: number, bytes: Uint8Array) => volume.set(bytes, sector * SECTOR);

  put(DESCRIPTOR, descriptor(label, sectors));
  put(TERMINATOR, Buffer.from("\xffCD001\x01", "latin1"));
  put(LITTLE_PATH_TABLE, Buffer.of(1, 0, ROOT, 0, 0, 0, 1, 0));
  put(BIG_PATH_TABLE, Buffer.of(1, 0, 0, 0, 0, ROOT, 0, 1));
  const records = placed.map(({ name, sector, bytes }) => record(name, sector, bytes.length));
  put(ROOT, Buffer.concat([rootRecord("\0"), rootRecord("\x01"), ...records]));
  for (const { sector, bytes } of placed) put(sector, bytes);
  return volume;
}

function descriptor(label: string, sectors: number): Buffer {
  const bytes = Buffer.alloc(SECTOR);
  bytes.write("\x01CD001\x01");
  bytes.fill(" ", 8, 72).write(label, 40);
  bytes.set(bothWays(sectors, 4), 80);
  // The first volume of one.
  bytes.set([...bothWays(1, 2), ...bothWays(1, 2), ...bothWays(SECTOR, 2), ...bothWays(PATH_TABLE_BYTES, 4)], 120);
  bytes.writeUInt32LE(LITTLE_PATH_TABLE, 140);
  bytes.writeUInt32BE(BIG_PATH_TABLE, 148);
  bytes.set(rootRecord("\0"), 156);
  // No publisher or the like, four dates that are not given, and the version.
  bytes.fill(" ", 190, 813).write(`${"0".repeat(16)}\0`.repeat(4) + "\x01", 813);
  return bytes;
}

/** "\0" names a folder itself, and "\x01" its parent. */
function rootRecord(name: string): Buffer {
  return record(name, ROOT, SECTOR, true);
}

function record(name: string, sector: number, size: number, isFolder = false): Buffer {
  const fields = [...bothWays(sector, 4), ...bothWays(size, 4), ...DATE, isFolder ? 2 : 0, 0, 0, ...bothWays(1, 2)];
  const body = [...fields, name.length, ...Buffer.from(name), ...(name.length % 2 === 0 ? [0] : [])];
  return Buffer.of(body.length + 2, 0, ...body);
}

/** Little-endian, and then big-endian. */
function bothWays(value: number, width: number): Buffer {
  const bytes = Buffer.alloc(2 * width);
  bytes.writeUIntLE(value, 0, width);
  bytes.writeUIntBE(value, width, width);
  return bytes;
}
