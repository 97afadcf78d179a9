/** VM hosts whose QEMU boots nothing. A guest that a test lets join is its seed's own script, run behind NAT. */
import { existsSync } from "node:fs";
import { chmod, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { output } from "../setup/command.mjs";
import { ensureSystemPackages } from "../setup/system.mjs";
import { layout } from "./layout.mjs";
import { startProcess } from "./processes.mjs";
import { waitFor } from "./wait.mjs";

const NAT_HOST = "guests";
const folderOf = (lab, ...parts) => join(lab.shared, "stand-in", ...parts);

export const standInHosts = () => ({
  config: [],
  hosts: { [NAT_HOST]: { daemons: [], nat: true } },
  answers: (lab) => ({ qemu: folderOf(lab, "qemu.sh"), image: folderOf(lab, "guest.qcow2") }),
  async prepare(lab) {
    await mkdir(folderOf(lab));
    await chmod(folderOf(lab), 0o1777);
    const scripts = ["qemu.sh", "guest.sh"].map((name) => fileURLToPath(new URL(`stand-in/${name}`, import.meta.url)));
    await output("install", ["-m", "755", ...scripts, folderOf(lab)]);
    await writeImage(folderOf(lab, "guest.qcow2"));
    lab.joinGuest = (name) => joinGuest(lab, name);
  },
});

/** The least that passes for a bootable disk with room for jobs. */
async function writeImage(file) {
  await ensureSystemPackages({ "qemu-img": "qemu-utils" });
  const sector = Buffer.alloc(512);
  sector[0] = 0xf4;
  sector.writeUInt16BE(0x55aa, 510);
  await writeFile(`${file}.raw`, sector);
  await output("qemu-img", ["convert", "-f", "raw", "-O", "qcow2", `${file}.raw`, file]);
  await output("qemu-img", ["resize", file, "3G"]);
  await chmod(file, 0o644);
}

async function joinGuest(lab, name) {
  const folder = folderOf(lab, name);
  await waitFor(`the VM job of ${name} to run`, () => existsSync(join(folder, "power")));
  const [script] = /#!\/bin\/sh\n[^\0]*/.exec(await readFile(join(folder, "seed"), "utf8"));
  await writeFile(join(folder, "user-data"), script);
  const apart = ["--uts", "--pid", "--fork", "--mount-proc", folderOf(lab, "guest.sh"), folder];
  const [launcher, args] = lab.command("unshare", apart, { host: NAT_HOST, user: "root" });
  startProcess(layout.host(lab.dir, NAT_HOST), [launcher, ...args], join(folder, "console"));
  const slot = ["-constraint", `PoolkeeperGuest == "${name}"`, "-af", "Machine"];
  const machine = async () => (await lab.vmPoolStatus(...slot)).split("\n")[0];
  return waitFor(`the slot of ${name}`, machine, { timeoutMs: 120_000 });
}
