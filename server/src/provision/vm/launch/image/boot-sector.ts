/** What the first sector of a disk, or of a file that is taken for one, gives away. */
import { AFRESH, Flaw, SECTOR } from "./remote-file";

const BOOT_CODE_BYTES = 440;
const PARTITIONS = [446, 462, 478, 494];
const SIGNATURE = { at: 510, value: 0xaa55 };
/** The length of a GPT's protective partition, where it does not tell the disk's. */
const ANY_LENGTH = 0xffff_ffff;

const CONVERT = 'Convert it with "qemu-img convert -O qcow2".';
const UNPACK = "Unpack it first.";
const OTHER_FORMATS: readonly (readonly [magic: string, what: string, cure: string])[] = [
  ["KDMV", "a VMware disk", CONVERT],
  ["# Disk DescriptorFile", "a VMware disk", CONVERT],
  ["vhdxfile", "a Hyper-V disk", CONVERT],
  ["conectix", "a VHD disk", CONVERT],
  ["<<< ", "a VirtualBox disk", CONVERT],
  ["QED\0", "a QED disk", CONVERT],
  ["LUKS\xba\xbe", "encrypted, and the hosts have no key", CONVERT],
  ["\x1f\x8b", "packed with gzip", UNPACK],
  ["\xfd7zXZ", "packed with xz", UNPACK],
  ["\x28\xb5\x2f\xfd", "packed with zstd", UNPACK],
  ["BZh", "packed with bzip2", UNPACK],
  ["PK\x03\x04", "a zip archive", UNPACK],
];

export function refuseOtherFormats(head: Buffer): void {
  const start = head.toString("latin1");
  const [, what, cure] = OTHER_FORMATS.find(([magic]) => start.startsWith(magic)) ?? [];
  if (what !== undefined) throw new Flaw(`is ${what}. ${cure}`);
}

export function hasBootSignature(sector: Buffer): boolean {
  return sector.readUInt16LE(SIGNATURE.at) === SIGNATURE.value;
}

/** Both launchers start a guest from a BIOS. */
export function checkBootSector(sector: Buffer, diskBytes: number): void {
  const cure = 'Give a whole disk with a BIOS boot loader, such as "poolkeeper vm build-image" makes.';
  if (!hasBootSignature(sector)) throw new Flaw(`would not boot: it has no boot sector. ${cure}`);
  if (sector.subarray(0, BOOT_CODE_BYTES).every((byte) => byte === 0)) {
    throw new Flaw(`would not boot: its boot sector has no code, as in a disk for UEFI alone. ${cure}`);
  }
  for (const at of PARTITIONS) {
    const [status, type] = [sector.readUInt8(at), sector.readUInt8(at + 4)];
    const [start, length] = [sector.readUInt32LE(at + 8), sector.readUInt32LE(at + 12)];
    const isPartition = (status === 0 || status === 0x80) && type !== 0 && length !== ANY_LENGTH;
    const end = (start + length) * SECTOR;
    if (isPartition && end > diskBytes) {
      throw new Flaw(`is cut short: a partition ends at byte ${end}, and the disk at ${diskBytes}. ${AFRESH}`);
    }
  }
}
