/** The header of a qcow2 file, by QEMU's docs/interop/qcow2. */
import { AFRESH, Flaw } from "./remote-file";

const MAGIC = "QFI\xfb";
const FEATURES = { dirty: 1n, corrupt: 2n, externalData: 4n, compressionType: 8n, extendedEntries: 16n, known: 31n };
/** QEMU's own limit. */
const LARGEST_L1_BYTES = 32 * 2 ** 20;

export interface Qcow2Header {
  readonly virtualBytes: number;
  readonly clusterBits: number;
  /** Of an entry of an L2 table. */
  readonly entryBytes: number;
  readonly zstd: boolean;
  readonly l1: Extent;
  readonly refcounts: Extent;
}

export interface Extent {
  readonly offset: number;
  readonly length: number;
}

export function isQcow2(head: Buffer): boolean {
  return head.toString("latin1", 0, MAGIC.length) === MAGIC;
}

export function corrupt(what: string): Flaw {
  return new Flaw(`is corrupt: ${what}. ${AFRESH}`);
}

/** Throws a `Flaw` unless QEMU could open a copy of the file, alone, for writing. */
export function readQcow2Header(head: Buffer): Qcow2Header {
  const long = (at: number) => Number(head.readBigUInt64BE(at));
  const version = head.readUInt32BE(4);
  if (version !== 2 && version !== 3) throw corrupt(`it claims to be qcow version ${version}`);
  const clusterBits = head.readUInt32BE(20);
  if (clusterBits < 9 || clusterBits > 21) throw corrupt("its cluster size is impossible");
  const cluster = 2 ** clusterBits;
  const features = version === 3 ? head.readBigUInt64BE(72) : 0n;
  const has = (feature: bigint) => (features & feature) !== 0n;
  if (version === 3) {
    const [refcountOrder, headerLength] = [head.readUInt32BE(96), head.readUInt32BE(100)];
    const impossible = refcountOrder > 6 || headerLength < 104 || headerLength > cluster;
    if (impossible || has(~FEATURES.known)) throw corrupt("its header has values that QEMU does not know");
  }

  const flatten = 'Make one plain file of it with "qemu-img convert -O qcow2".';
  if (long(8) !== 0) throw new Flaw(`has a backing file, which the hosts would not get. ${flatten}`);
  if (has(FEATURES.externalData)) throw new Flaw(`keeps its data in another file. ${flatten}`);
  if (head.readUInt32BE(32) !== 0) throw new Flaw(`is encrypted, and the hosts have no key. ${flatten}`);
  if (has(FEATURES.corrupt)) throw corrupt("QEMU has marked it so");
  if (has(FEATURES.dirty)) {
    throw new Flaw('is in use, or was not closed. Stop what uses it, and run "qemu-img check -r all" on it.');
  }

  const virtualBytes = long(24);
  const entryBytes = has(FEATURES.extendedEntries) ? 16 : 8;
  const l1 = { offset: long(40), length: head.readUInt32BE(36) * 8 };
  const refcounts = { offset: long(48), length: head.readUInt32BE(56) * cluster };
  const mapped = (l1.length / 8) * (cluster / entryBytes) * cluster;
  const misplaced = ({ offset, length }: Extent) => offset === 0 || length === 0 || offset % cluster !== 0;
  if (mapped < virtualBytes || l1.length > LARGEST_L1_BYTES || [l1, refcounts].some(misplaced)) {
    throw corrupt("its tables do not fit its header");
  }
  return { virtualBytes, clusterBits, entryBytes, zstd: has(FEATURES.compressionType), l1, refcounts };
}
