// On images that the real qemu-img made.
import { createHash } from "node:crypto";
import { chmodSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { openPool } from "../../server/src/pools/pool.ts";
import { vmSchema } from "../../server/src/pools/settings/vm.ts";
import { checkImage } from "../../server/src/provision/vm/launch/check-image.ts";
import { localTransport } from "../../server/src/tools/local-transport.ts";
import { Runner } from "../../server/src/tools/runner.ts";
import { Logins } from "../../server/src/tools/ssh/logins.ts";
import { startLab } from "../lab/index.mjs";
import { output } from "../setup/command.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { ensureQemu } from "../setup/qemu.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { tinyGuest } from "../support/tiny-guest.mjs";

const MIB = 2 ** 20;
const NOISE = createHash("shake128", { outputLength: MIB / 2 }).digest("hex");
/** A boot sector, data that compresses by half, and one partition that holds it. */
const DISK = Buffer.concat([tinyGuest("brief"), Buffer.from(NOISE)]);
DISK.write("80000000830000000008000000080000", 446, "hex");

const KINDS = {
  plain: [],
  "version 2": ["-o", "compat=0.10"],
  "small clusters": ["-o", "cluster_size=512"],
  subclusters: ["-o", "extended_l2=on"],
  preallocated: ["-o", "preallocation=metadata"],
  zlib: ["-c"],
  zstd: ["-c", "-o", "compression_type=zstd"],
};

const access = { runner: new Runner(localTransport(process.env), { readOnly: true }), collector: undefined };
const check = (image, rest) => checkImage(access, vmSchema.parse({ image, ...rest }));
const file = (name, content) => join(temporaryFolder({ [name]: content }), name);

async function converted(options, disk = DISK, format = "qcow2") {
  const cwd = temporaryFolder({ raw: disk });
  await output("qemu-img", ["convert", "-f", "raw", "-O", format, ...options, "raw", "guest.qcow2"], { cwd });
  return join(cwd, "guest.qcow2");
}

function damage(image, change) {
  const data = readFileSync(image);
  change(data, (at) => Number(BigInt.asUintN(48, data.readBigUInt64BE(at))));
  writeFileSync(image, data);
  return image;
}

beforeEach((context) => orSkip(context, ensureQemu()).then(() => undefined));

test.each(Object.entries(KINDS))(
  "a qcow2 (%s) passes whole, and not cut short or with no boot sector",
  async (_, kind) => {
    const image = await converted(kind);
    const bytes = statSync(image).size;
    expect(await check(image)).toEqual({ format: "qcow2", bytes, virtualBytes: DISK.length });
    for (const size of [bytes - MIB / 4, bytes >> 2, 600]) {
      truncateSync(image, size);
      await expect(check(image)).rejects.toThrow("is cut short");
    }
    await expect(check(await converted(kind, Buffer.from(NOISE)))).rejects.toThrow("has no boot sector");
    await expect(check(await converted(kind, Buffer.alloc(MIB)))).rejects.toThrow("has no boot sector");
  },
);

test("a raw disk passes whatever it is called", async () => {
  expect(await check(file("guest.qcow2", DISK))).toEqual({ format: "raw", bytes: 2 * MIB, virtualBytes: 2 * MIB });
});

test.each([
  ["does not start as a qcow2", (data) => data.fill(7, 0, 4)],
  ["qcow version 9", (data) => data.writeUInt32BE(9, 4)],
  ["cluster size is impossible", (data) => data.writeUInt32BE(40, 20)],
  ["tables do not fit", (data) => data.writeUInt32BE(0, 36)],
  ["was not closed", (data) => data.writeUInt8(1, 79)],
  ["QEMU has marked it", (data) => data.writeUInt8(2, 79)],
  ["QEMU does not know", (data) => data.writeUInt8(1, 72)],
  ["tables is damaged", (data, offset) => data.fill(0x33, offset(40), offset(40) + 8)],
  ["tables is damaged", (data, offset) => data.fill(0x33, offset(offset(40)) + 80, offset(offset(40)) + 88)],
])("a damaged qcow2 is refused: %s", async (words, change) => {
  await expect(check(damage(await converted([]), change))).rejects.toThrow(words);
});

test.each(["zlib", "zstd"])("a first cluster that %s cannot unpack is refused", async (kind) => {
  const image = damage(await converted(KINDS[kind]), (data, offset) => {
    const first = offset(offset(offset(40)));
    data.fill(0xff, first, first + 32);
  });
  await expect(check(image)).rejects.toThrow("cannot be unpacked");
});

test.each([
  ["has a backing file", ["-b", "base", "-F", "raw"]],
  ["keeps its data in another file", ["-o", "data_file=data"]],
  ["is encrypted", ["--object", "secret,id=key,data=x", "-o", "encrypt.format=aes,encrypt.key-secret=key"]],
])("a qcow2 that %s is refused", async (words, options) => {
  const cwd = temporaryFolder({ base: DISK });
  await output("qemu-img", ["create", "-f", "qcow2", ...options, "guest.qcow2", "2M"], { cwd });
  await expect(check(join(cwd, "guest.qcow2"))).rejects.toThrow(words);
});

test.each(["vmdk", "vhdx", "vpc", "vdi", "qed"])("a %s disk is to be converted", async (format) => {
  await expect(check(await converted([], DISK, format))).rejects.toThrow(/is a \S+ disk\. Convert it/);
});

test.each([
  ["has only 0 bytes", ""],
  ["is packed with gzip", gzipSync(DISK)],
  ["a partition ends at byte 2097152", DISK.subarray(0, MIB)],
  ["UEFI", Buffer.from(DISK).fill(0, 0, 440)],
])("a raw disk is refused: %s", async (words, content) => {
  await expect(check(file("guest.img", content))).rejects.toThrow(words);
});

test("what is no file is refused, and a pipe is not read", async () => {
  const folder = temporaryFolder();
  await output("mkfifo", [join(folder, "pipe")]);
  await expect(check(join(folder, "none"))).rejects.toThrow(`The image ${folder}/none on this machine is not there`);
  for (const path of [folder, join(folder, "pipe")]) await expect(check(path)).rejects.toThrow("not a plain file");
});

test("the vm universe alone refuses a read-only image, and a name with iso in it", async () => {
  const [readOnly, bison] = [file("guest.img", DISK), file("bison.img", DISK)];
  chmodSync(readOnly, 0o444);
  await expect(check(readOnly, { launcher: "vm" })).rejects.toThrow("chmod u+w");
  await expect(check(bison, { launcher: "vm" })).rejects.toThrow("take it for a CD");
  for (const image of [readOnly, bison]) expect(await check(image)).toMatchObject({ format: "raw" });
});

test("a VMware guest is a folder with one .vmx file and its disks", async () => {
  const folder = (files) => check(temporaryFolder(files), { launcher: "vmware" });
  const guest = { "a.vmx": "12", "a 1.vmdk": "345" };
  expect(await folder(guest)).toEqual({ format: "vmware", bytes: 5, virtualBytes: 5 });
  await expect(folder({})).rejects.toThrow("holds 0 .vmx files");
  await expect(folder({ "a.vmx": "" })).rejects.toThrow("no .vmdk file");
  await expect(folder({ ...guest, "a.vmx.lck/M1.lck": "" })).rejects.toThrow("is locked");
  await expect(folder({ ...guest, "old/a.vmdk": "" })).rejects.toThrow("holds old, which cannot be sent");
  await expect(check(file("a.vmx", ""), { launcher: "vmware" })).rejects.toThrow("is no folder");
});

test("over ssh an image is checked where it is, as the user there", async (context) => {
  const hosts = { far: { daemons: ["collector"], sshd: true } };
  const lab = await orSkip(context, startLab({ hosts }));
  onTestFinished(() => lab.stop());
  const env = await lab.laptop("alice");
  const { access } = openPool({ name: "far", ssh: "far.lab.test" }, env, new Logins(env));
  const vm = vmSchema.parse({ image: "/srv/guest.qcow2" });
  const input = readFileSync(await converted(KINDS.zlib));
  await lab.output("sh", ["-c", 'umask 077; cat >"$0"', vm.image], { user: "root", input });
  await expect(checkImage(access, vm)).rejects.toThrow("on far.lab.test cannot be read");
  await lab.output("chmod", ["644", vm.image], { user: "root" });
  expect(await checkImage(access, vm)).toEqual({ format: "qcow2", bytes: input.length, virtualBytes: DISK.length });
});
