import type { ClassAd } from "../../../classad/ad";
import { readAds } from "../../../classad/ad-reader";
import { quoteString } from "../../../classad/printer";
import type { Vm } from "../../../pools/settings/vm";
import { GUEST_FLEET, GUEST_NAME } from "../../../recipes/vm/names";
import { DEFAULT_SIZE_MIB, SYSTEM_MIB } from "../image/order";
import type { Image } from "../model";
import { slotMemoryMiB, START } from "./config";

const FITS = [
  ...["Cpus", "Memory", "Disk"].map((resource) => `(TARGET.Request${resource} ?: 0) <= MY.${resource}`),
  "(TARGET.RequestGPUs ?: 0) <= 0",
].join(" && ");

/**
 * The slot that a new guest will advertise, as far as that is known before it boots. Disk is an estimate on the low
 * side, for `image` or else for one of the default size. The distribution depends on the image, so it is left out.
 */
export function guestSlot(vm: Pick<Vm, "cores" | "memoryMiB">, fleetName: string, image?: Image): ClassAd {
  const diskMiB = image ? image.virtualBytes / 1024 ** 2 : DEFAULT_SIZE_MIB;
  const memoryMiB = slotMemoryMiB(vm.memoryMiB);
  const host = `${fleetName}-guest`;
  const texts = {
    MyType: "Machine",
    Name: `slot1@${host}`,
    Machine: host,
    FileSystemDomain: host,
    UidDomain: host,
    Arch: "X86_64",
    OpSys: "LINUX",
    SlotType: "Partitionable",
    State: "Unclaimed",
    Activity: "Idle",
    HasFileTransferPluginMethods: "https,dav,davs,http,data,ftp,file,s3,gs",
    [GUEST_NAME]: host,
    [GUEST_FLEET]: fleetName,
  };
  const expressions = {
    Cpus: vm.cores,
    TotalCpus: vm.cores,
    Memory: memoryMiB,
    TotalMemory: memoryMiB,
    // The file system keeps about a twentieth for itself.
    Disk: Math.max(0, Math.floor(diskMiB * 0.95 - SYSTEM_MIB)) * 1024,
    PartitionableSlot: true,
    HasFileTransfer: true,
    HasPerFileEncryption: true,
    HasJobDeferral: true,
    HasSelfCheckpointTransfers: true,
    HasVM: false,
    Start: START,
    WithinResourceLimits: FITS,
    Requirements: "START && WithinResourceLimits",
  };
  const lines = [
    ...Object.entries(texts).map(([name, text]) => `${name} = ${quoteString(text)}`),
    ...Object.entries(expressions).map(([name, value]) => `${name} = ${value}`),
  ];
  const [slot] = readAds(lines.join("\n"));
  if (!slot) throw new Error("A guest's slot was not read.");
  return slot;
}
