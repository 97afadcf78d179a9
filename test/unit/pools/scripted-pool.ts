import { liveSource } from "../../../server/src/pools/sources/live";
import { Runner } from "../../../server/src/tools/runner";

export const toLong = (ads) =>
  ads
    .map((ad) => Object.entries(ad).filter(([, value]) => value !== undefined))
    .map((entries) => entries.map(([name, value]) => `${name} = ${JSON.stringify(value)}\n`).join(""))
    .join("\n");

/** A tool that never answers. */
export const HANG = Symbol("hang");

/**
 * A pool whose tools are played by `answer`, which gets each command as one string.
 * It returns ads, or a string for a tool that exits 1 with that complaint, or HANG.
 */
export function scriptedPool(answer, settings = {}) {
  const commands = [];
  const run = async ({ program, args }, signal) => {
    const command = [program, ...args].join(" ");
    commands.push(command);
    const reply = answer(command);
    if (reply === HANG) return new Promise((_, reject) => signal.addEventListener("abort", reject));
    if (typeof reply === "string") return { status: 1, stdout: new Uint8Array(), stderr: reply };
    return { status: 0, stdout: Buffer.from(toLong(reply)), stderr: "" };
  };
  const runner = new Runner(
    { run, missing: async () => new Map() },
    { readOnly: settings.readOnly ?? false, deadlineSeconds: 0.05 },
  );
  const source = liveSource(runner, undefined);
  return { name: "test", settings: { name: "test", ...settings }, source, access: { runner }, commands };
}

export const slotAd = (Name, more = {}) => ({
  Name,
  Machine: Name.split("@").at(-1),
  MyAddress: `<${Name.slice(Name.indexOf("@") + 1)}>`,
  SlotType: Name.split("@")[0].includes("_") ? "Dynamic" : "Partitionable",
  State: "Unclaimed",
  Activity: "Idle",
  Cpus: 1,
  ...more,
});
