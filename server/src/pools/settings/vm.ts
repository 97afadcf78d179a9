import * as z from "zod";
import {
  attributeName,
  collectorAddress,
  dutyFields,
  expression,
  positiveNumber,
  sshTarget,
  wholeNumber,
} from "./fields";

const absolutePath = z.string().regex(/^\/[\w./+-]+$/, "Give an absolute path of letters, digits and . _ + -");

/** What one VM job is, with a fleet or without. */
export const vmSchema = z.strictObject({
  image: absolutePath.describe("The guest's disk, on the access point."),
  launcher: z
    .enum(["qemu", "vm", "vmware"])
    .default("qemu")
    .describe("qemu: an ordinary job that runs QEMU. vm: the vm universe, with KVM. vmware: the same before 9.12."),
  platform: z.enum(["linux", "windows"]).default("linux").describe("What the hosts run."),
  emulate: z.boolean().default(false).describe("Lets QEMU emulate where a host has no hypervisor. It is very slow."),
  cores: wholeNumber(1).default(1).describe("Of each guest."),
  memoryMiB: z
    .int()
    .min(256, "Give 256 or more, in MiB")
    .default(2048)
    .describe("Of each guest. Its job asks for a little more."),
  network: z.enum(["nat", "bridge", "none"]).default("nat").describe("Only the vm universe has bridge."),
  requirements: expression.optional().describe("A ClassAd expression that a machine must meet to host a guest."),
});

export const fleetSchema = z.strictObject({
  ...dutyFields,
  ...vmSchema.shape,
  vmPool: z.string().describe("The pool that the guests join, by its name in these settings."),
  collector: collectorAddress.optional().describe("The VM pool's collector, as the guests reach it, if that differs."),
  manager: sshTarget.optional().describe("Mint tokens on this host. The default is where the VM pool's tools run."),
  caps: z
    .strictObject({
      guests: wholeNumber(0).describe("The most VM jobs, waiting and running together. With 0, none is submitted."),
      waiting: wholeNumber(1).default(50).describe("The most that may wait for a host, and so the size of a batch."),
    })
    .describe("Hard limits, which no demand passes."),
  demand: expression.optional().describe("A ClassAd expression that a waiting job must meet to get a guest."),
  advertises: z
    .record(attributeName, z.union([z.string(), z.number(), z.boolean()], "Give a string, a number, true or false"))
    .optional()
    .describe("What the image adds to a guest's slot, such as OpSysAndVer. Jobs that require it then call for guests."),
  idleMinutes: positiveNumber.default(10).describe("How long a guest may be unclaimed before it powers off."),
  joinMinutes: positiveNumber.default(15).describe("How long a guest may run with no slot before it is replaced."),
  tokenHours: positiveNumber.default(24).describe("How long a guest's token lasts."),
});

export type Vm = z.infer<typeof vmSchema>;
export type FleetSettings = z.infer<typeof fleetSchema>;
