/** One launch of a bad image takes a host out of VM service, so each is looked at before it is submitted. */
import type { Access } from "../../../pools/pool";
import type { Vm } from "../../../pools/settings/vm";
import { UserError } from "../../../text/errors";
import type { Image } from "../model";
import { checkImageName } from "./combination";
import { checkBootSector, hasBootSignature, refuseOtherFormats } from "./image/boot-sector";
import { checkQcow2 } from "./image/qcow2";
import { corrupt, isQcow2, readQcow2Header } from "./image/qcow2-header";
import { AFRESH, Flaw, RemoteFile, SECTOR } from "./image/remote-file";

/** Looks where the pool's tools run, as their user. Throws a `UserError` with the cause and the cure. */
export async function checkImage(access: Access, vm: Vm, signal?: AbortSignal): Promise<Image> {
  checkImageName(vm);
  const file = new RemoteFile(access, vm.image, signal);
  try {
    return await judge(file, vm);
  } catch (error) {
    if (error instanceof Flaw) throw new UserError(`The image ${vm.image} on ${file.host} ${error.message}`);
    throw error;
  }
}

async function judge(file: RemoteFile, { launcher }: Vm): Promise<Image> {
  const { kind, bytes, writable } = await file.look();
  if (kind === "missing") throw new Flaw("is not there, or is in a closed folder. Give its path on the access point.");
  if (kind === "unreadable") throw new Flaw("cannot be read. Let the account that submits the jobs read it.");
  if (launcher === "vmware") {
    if (kind !== "folder") throw new Flaw("is no folder. Give the one that holds the guest's .vmx and .vmdk files.");
    return judgeVmware(file);
  }
  if (kind !== "file") throw new Flaw("is not a plain file. Give a qcow2 or raw disk.");
  if (launcher === "vm" && !writable) {
    throw new Flaw('is read-only, and so each copy would be, which the vm universe refuses. Run "chmod u+w" on it.');
  }
  if (bytes < SECTOR) throw new Flaw(`has only ${bytes} bytes. ${AFRESH}`);
  return judgeDisk(file, bytes);
}

async function judgeDisk(file: RemoteFile, bytes: number): Promise<Image> {
  const head = await file.read([0], SECTOR);
  if (isQcow2(head)) {
    const header = readQcow2Header(head);
    const start = await checkQcow2(file, header, bytes);
    if (start) checkBootSector(start, header.virtualBytes);
    return { format: "qcow2", bytes, virtualBytes: header.virtualBytes };
  }
  refuseOtherFormats(head);
  if (/\.qcow2?$/i.test(file.path) && !hasBootSignature(head)) throw corrupt("it does not start as a qcow2 file does");
  checkBootSector(head, bytes);
  return { format: "raw", bytes, virtualBytes: bytes };
}

/** condor_submit sends all that the folder holds. */
async function judgeVmware(folder: RemoteFile): Promise<Image> {
  const files = await folder.list();
  const ending = (suffix: string) => files.filter(({ name }) => name.endsWith(suffix)).length;
  if (ending(".vmx") !== 1) throw new Flaw(`holds ${ending(".vmx")} .vmx files. Give a folder with exactly one.`);
  if (ending(".vmdk") === 0) throw new Flaw("holds no .vmdk file. Put the guest's disks beside its .vmx file.");
  if (ending(".lck") > 0) throw new Flaw("is locked by VMware. Power the guest off, or delete the .lck entries.");
  const odd = files.find(({ name, bytes }) => bytes === undefined || name.includes(","));
  if (odd)
    throw new Flaw(`holds ${odd.name}, which cannot be sent. Keep only readable files, with no comma in a name.`);
  const bytes = files.reduce((sum, file) => sum + (file.bytes ?? 0), 0);
  return { format: "vmware", bytes, virtualBytes: bytes };
}
