import { ensureSystemPackages, findProgram } from "./system.mjs";

/** The path of qemu-system-x86_64. Then qemu-img and zstd are on PATH too. */
export async function ensureQemu() {
  await ensureSystemPackages({ "qemu-system-x86_64": "qemu-system-x86", "qemu-img": "qemu-utils", zstd: "zstd" });
  return findProgram("qemu-system-x86_64");
}
