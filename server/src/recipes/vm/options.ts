import * as z from "zod";
import { dutyFields, wholeNumber } from "../../pools/settings/fields";
import { fleetSchema } from "../../pools/settings/vm";
import { accountOption, hostOption } from "../options";

const { shape } = fleetSchema;

const ADVANCED = { advanced: true };
const QEMU_ONLY = { askedIf: { launcher: "qemu" } };

export const vmPoolOptions = z
  .strictObject({
    manager: hostOption("vmpool.example.org")
      .describe("The host for the VM pool's collector and negotiator. It must be in no other pool.")
      .meta({ title: "The VM pool's manager", examples: ["vmpool.example.org"] }),
    name: dutyFields.name.default("guests").describe("What the fleet is called. Its guests' names start with it."),
    account: accountOption.default("pilot").describe("The user who owns the VM jobs, and may mint guests' tokens."),
    image: shape.image.meta({ examples: ["/srv/poolkeeper/guest.qcow2"] }),
    launcher: z
      .enum(["qemu", "vm"])
      .default("qemu")
      .describe("qemu: an ordinary job that runs QEMU. vm: the vm universe, with KVM through libvirt."),
    platform: shape.platform.meta(QEMU_ONLY),
    emulate: z
      .boolean()
      .default(false)
      .describe("The hosts have no hypervisor, so QEMU emulates. It is very slow.")
      .meta(QEMU_ONLY),
    guests: wholeNumber(1).max(50_000, "Give at most 50000").default(100).describe("The most guests at once."),
    cores: shape.cores,
    memoryMiB: shape.memoryMiB.meta({ title: "Memory in MiB" }),
    batch: wholeNumber(1)
      .max(1000, "Give at most 1000")
      .default(50)
      .describe("The most VM jobs that may wait for a host, and so the most tokens that are minted in one go.")
      .meta(ADVANCED),
    tokenHours: wholeNumber(1)
      .max(720, "Give at most 720")
      .default(24)
      .describe("How long a guest's token lasts. The manager mints none that lasts longer.")
      .meta(ADVANCED),
    qemu: shape.image
      .default("/usr/bin/qemu-system-x86_64")
      .describe("QEMU's program, on Linux hosts.")
      .meta({ title: "QEMU", ...QEMU_ONLY, ...ADVANCED }),
    collector: shape.collector.meta(ADVANCED),
    vmPool: z
      .string()
      .regex(/\S/, "Give the pool a name")
      .default("vmpool")
      .describe("What the VM pool is called in the settings.")
      .meta({ title: "The VM pool's name", ...ADVANCED }),
    pool: dutyFields.pool.meta(ADVANCED),
    schedd: dutyFields.schedd.meta(ADVANCED),
  })
  .superRefine(({ launcher, platform, emulate, pool, vmPool }, context) => {
    const refuse = (field: string, message: string) => {
      context.addIssue({ code: "custom", path: [field], message });
    };
    if (vmPool === (pool ?? "local")) refuse("vmPool", "That is the pool that runs the VM jobs. Give another name");
    if (launcher === "qemu") return;
    if (platform === "windows") refuse("platform", 'Windows has no vm universe. Use the launcher "qemu"');
    if (emulate) refuse("emulate", 'The vm universe needs KVM. Use the launcher "qemu"');
  });

export type VmPoolOptions = z.output<typeof vmPoolOptions>;
