// Records the snapshot that npm start shows where no pool can run. Usage: node test/demo/record-snapshot.mjs
import { mkdir, writeFile } from "node:fs/promises";
import { startLab } from "../lab/index.mjs";

const FOLDER = new URL("snapshot/", import.meta.url);
const DAEMON_TYPES = '{"DaemonMaster", "Collector", "Negotiator", "Scheduler"}';
const QUERIES = {
  "slots.ads": ["condor_status"],
  "jobs.ads": ["condor_q", "-allusers"],
  "daemons.ads": ["condor_status", "-any", "-constraint", `member(MyType, ${DAEMON_TYPES})`],
};

// What looks like a credential, and what describes the machine that made the recording.
const LEFT_OUT =
  /^(\w*ClaimIds?|Capability|TransferKey|AuthToken\w*|Utsname(Release|Version)|HardwareAddress) = .*\n/gim;

// Only in namespaces are the addresses and the operating system the lab's own.
const lab = await startLab("pool", { mode: "namespaces" });
await mkdir(FOLDER, { recursive: true });
for (const [file, [program, ...args]] of Object.entries(QUERIES)) {
  const ads = await lab.output(program, [...args, "-long"]);
  await writeFile(new URL(file, FOLDER), ads.replace(LEFT_OUT, "").replaceAll(lab.dir, "/lab"));
}
const manifest = { version: 1, recordedAt: new Date().toISOString() };
await writeFile(new URL("snapshot.json", FOLDER), `${JSON.stringify(manifest, null, 2)}\n`);
await lab.stop();
