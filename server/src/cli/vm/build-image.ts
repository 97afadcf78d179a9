import path from "node:path";
import type { Command } from "commander";
import { buildImage } from "../../provision/vm/image/build-image";
import { DEFAULT_SIZE_MIB } from "../../provision/vm/image/order";
import { UserError } from "../../text/errors";
import { mebibytes } from "../numbers";
import { complain, formatOption, print, printJson } from "../output";
import { interruptible } from "../pools/interruptible";

interface Options {
  readonly size?: number;
  readonly mirror?: string;
  readonly package?: readonly string[];
  readonly cloudInit?: boolean;
  readonly overwrite?: boolean;
  readonly format: string;
}

export function addBuildImageCommand(vm: Command): void {
  vm.command("build-image")
    .description("build a bootable Debian image with HTCondor in it, as root")
    .argument("<file>", "the qcow2 file to write")
    .option("--size <size>", `of the guest's disk (default: ${DEFAULT_SIZE_MIB / 1024}G)`, mebibytes)
    .option("--mirror <address>", "of Debian (default: this machine's, else debootstrap's)")
    .option("--package <names>", "more Debian packages, with commas or repeated", addNames)
    .option("--cloud-init", "let cloud-init run the seed, which boots more slowly")
    .option("--overwrite", "replace the file, once the new image is whole")
    .addOption(formatOption("text", "json"))
    .action((file: string, options: Options) => interruptible((signal) => build(path.resolve(file), options, signal)));
}

function addNames(names: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...names.split(",")];
}

async function build(file: string, options: Options, signal: AbortSignal): Promise<void> {
  // Closing the terminal must clean up too.
  const hungUp = new AbortController();
  process.on("SIGHUP", () => hungUp.abort(new UserError("Cancelled.")));
  const { size: sizeMiB = DEFAULT_SIZE_MIB, mirror, package: packages = [] } = options;
  const { cloudInit = false, overwrite = false } = options;
  const image = await buildImage(
    { file, sizeMiB, mirror, packages, cloudInit, overwrite },
    process.env,
    (title, number, count) => complain(`[${number}/${count}] ${title}`),
    AbortSignal.any([signal, hungUp.signal]),
  );
  if (options.format === "json") printJson({ file, ...image });
  else print(`Built ${file}: ${Math.round(image.bytes / 1024 ** 2)} MiB, holding a disk of ${sizeMiB} MiB.`);
}
