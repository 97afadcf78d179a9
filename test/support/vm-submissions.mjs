import { parseRelease } from "../../server/src/catalog/release.ts";
import { vmSchema } from "../../server/src/pools/settings/vm.ts";
import { tagLines } from "../../server/src/provision/tags.ts";
import { LAUNCHERS } from "../../server/src/provision/vm/launch/launchers.ts";
import { vmSubmitText } from "../../server/src/provision/vm/launch/submit-text.ts";

export const IMAGE = { format: "qcow2", bytes: 2 ** 20, virtualBytes: 2 ** 22 };

/** What the folder of `submitText` must hold. */
export const VM_FILES = {
  ...Object.fromEntries(Object.values(LAUNCHERS).map(({ name, text }) => [name, text])),
  ...{ "guest.qcow2": "disk", "g-1.iso": "seed", "g-2.img": "seed" },
};

/** Every kind of VM job that today's HTCondor can run: the fields of its `Vm`, and whether its guests have seeds. */
export const VM_KINDS = [
  ...["linux", "windows"].flatMap((platform) =>
    [false, true].flatMap((emulate) => ["nat", "none"].map((network) => ({ platform, emulate, network }))),
  ),
  ...["nat", "bridge", "none"].map((network) => ({ launcher: "vm", network })),
].flatMap((vm) => [
  [vm, false],
  ...(vm.network === "none" ? [] : [[{ ...vm, requirements: "TARGET.Mips > 1" }, true]]),
]);

/** Of two jobs. */
export function submitText(folder, fields, seeded, version, rest) {
  const guests = ["g-1.iso", "g-2.img"].map((file) => ({
    name: file.slice(0, 3),
    seedFile: `${folder}/${file}`,
    tokenExpires: 4e9,
  }));
  return vmSubmitText({
    vm: vmSchema.parse({ image: `${folder}/guest.qcow2`, cores: 2, memoryMiB: 512, ...fields }),
    ...{ image: IMAGE, release: parseRelease(version), folder, jobs: seeded ? guests : 2 },
    ...(seeded && { request: "7.0", lines: tagLines({ kind: "vms", name: "campus", account: "alice" }) }),
    ...rest,
  });
}
