/** Follows the tables of a qcow2 file. The format has no checksums, so damage to the data itself does not show. */
import { inflateRawSync } from "node:zlib";
import { corrupt, type Extent, type Qcow2Header } from "./qcow2-header";
import { AFRESH, Flaw, type RemoteFile, SECTOR } from "./remote-file";

const OFFSET = 0x00ff_ffff_ffff_fe00n;
const COMPRESSED = 1n << 62n;
const READS_AS_ZEROS = 1n;
const RESERVED = { l1: 0x7f00_0000_0000_01ffn, l2: 0x3f00_0000_0000_01fen };
/** With the usual cluster size these map 256 GiB. */
const MOST_TABLES = 512;
const MOST_TABLE_BYTES = 32 * 2 ** 20;

interface Cluster extends Extent {
  readonly compressed: boolean;
}

/** Throws a `Flaw`, or gives the start of the guest's disk. Undefined where that cannot be unpacked. */
export async function checkQcow2(file: RemoteFile, header: Qcow2Header, bytes: number): Promise<Buffer | undefined> {
  const { l1, refcounts, entryBytes, clusterBits } = header;
  const size = 2 ** clusterBits;
  const mustHave = (end: number) => {
    if (end > bytes) throw new Flaw(`is cut short: it has ${bytes} bytes, and its tables point past them. ${AFRESH}`);
  };
  for (const { offset, length } of [l1, refcounts]) mustHave(offset + length);

  const tables = entriesOf((await file.read([l1.offset], l1.length)).subarray(0, l1.length), 8).map((entry) =>
    offsetOf(entry, RESERVED.l1, size),
  );
  const used = tables.filter((offset) => offset !== 0).sort((a, b) => b - a);
  mustHave((used[0] ?? -size) + size);
  const [first = 0] = tables;
  if (first === 0) return Buffer.alloc(size);

  // Those that were written last point furthest.
  const chosen = [...new Set([first, ...used])].slice(0, Math.min(MOST_TABLES, MOST_TABLE_BYTES / size));
  const data = await file.read(chosen, size);
  for (let at = 0; at < data.length; at += entryBytes) {
    const cluster = clusterOf(data.readBigUInt64BE(at), clusterBits);
    // QEMU need not fill the last sector of compressed data, nor the last cluster of other data.
    if (cluster) mustHave(cluster.offset + (cluster.compressed ? Math.max(0, cluster.length - SECTOR) : 0) + 1);
  }
  const start = clusterOf(data.readBigUInt64BE(0), clusterBits);
  return start ? readCluster(file, header, start) : Buffer.alloc(size);
}

function entriesOf(table: Buffer, entryBytes: number): bigint[] {
  return Array.from({ length: table.length / entryBytes }, (_, index) => table.readBigUInt64BE(index * entryBytes));
}

function offsetOf(entry: bigint, reserved: bigint, clusterSize: number): number {
  const offset = Number(entry & OFFSET);
  if ((entry & reserved) !== 0n || offset % clusterSize !== 0) throw corrupt("one of its tables is damaged");
  return offset;
}

/** Undefined for one that holds only zeros. */
function clusterOf(entry: bigint, clusterBits: number): Cluster | undefined {
  if (entry === 0n) return undefined;
  if ((entry & COMPRESSED) === 0n) {
    const offset = offsetOf(entry, RESERVED.l2, 2 ** clusterBits);
    if (offset === 0 || (entry & READS_AS_ZEROS) !== 0n) return undefined;
    return { offset, length: 2 ** clusterBits, compressed: false };
  }
  const offsetBits = 62 - (clusterBits - 8);
  const offset = Number(BigInt.asUintN(offsetBits, entry));
  const sectors = Number(BigInt.asUintN(62, entry) >> BigInt(offsetBits)) + 1;
  return { offset, length: sectors * SECTOR - (offset % SECTOR), compressed: true };
}

async function readCluster(file: RemoteFile, { zstd, clusterBits }: Qcow2Header, cluster: Cluster) {
  const { offset, length, compressed } = cluster;
  if (!compressed) return file.read([offset], SECTOR);
  const skipped = offset % SECTOR;
  const packed = (await file.read([offset - skipped], skipped + length)).subarray(skipped);
  const data = zstd ? await file.unzstd(packed) : inflated(packed, 2 ** clusterBits);
  if (data && data.length < 2 ** clusterBits) throw corrupt("its first cluster cannot be unpacked");
  return data;
}

function inflated(packed: Buffer, maxOutputLength: number): Buffer {
  try {
    return inflateRawSync(packed, { maxOutputLength });
  } catch {
    return Buffer.alloc(0);
  }
}
