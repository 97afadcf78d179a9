/** File transfer, and the clause that it adds to `Requirements`. */
import path from "node:path";
import { UserError } from "../../text/errors";
import { type Draft, listOf, unquoted } from "./draft";
import type { Kind } from "./universe";

const SAME_DOMAIN = "(TARGET.FileSystemDomain == MY.FileSystemDomain)";
/** An image that the execution point fetches or has already. */
const NEVER_SENT = /^(?:docker:\/\/|oras:\/\/|\/cvmfs)/;
const ENCRYPTION = ["EncryptInputFiles", "EncryptOutputFiles", "DontEncryptInputFiles", "DontEncryptOutputFiles"];
/** Of a scheme such as `token+https`, the last part names the plugin. */
const URL_SCHEME = /^(?:[a-z][a-z\d+.-]*[+.-])?([a-z\d]+):\/\/./i;

export function setTransfer(job: Draft, kind: Kind): void {
  const inputs = [...filesOf(job, "transfer_input_files"), ...sentImage(job, kind)];
  const outputs = job.text("transfer_output_files") === undefined ? undefined : filesOf(job, "transfer_output_files");
  const { should, when } = kind.universe === "vm" ? vmMode(job) : mode(job);
  const remaps = job.text("transfer_output_remaps");
  job.set({
    TransferOutputRemaps: remaps && unquoted(remaps),
    ShouldTransferFiles: should,
    FileSystemDomain: should === "YES" ? undefined : job.submitter.domain,
  });
  if (should === "NO") {
    if (inputs.length > 0 || outputs)
      throw new UserError("There are files to transfer, but should_transfer_files is NO. Set it to YES.");
    return;
  }
  const forJava = kind.universe === "java" ? javaFiles(job) : [];

  job.set({
    WhenToTransferOutput: when,
    TransferInput: inputs.length > 0 ? [...inputs, ...forJava].join(",") : undefined,
    TransferOutput: outputs?.join(","),
  });
}

function filesOf(job: Draft, command: string): string[] {
  return listOf(unquoted(job.text(command) ?? ""));
}

function mode(job: Draft): { should: string; when: string } {
  const asked = job.choice("should_transfer_files", ["YES", "NO", "IF_NEEDED", "TRUE", "FALSE"]);
  const when = job.choice("when_to_transfer_output", ["ON_EXIT", "ON_EXIT_OR_EVICT", "ON_SUCCESS"]);
  const should = asked === "TRUE" ? "YES" : asked === "FALSE" ? "NO" : asked;
  if ((should === "NO" && when) || (should === "IF_NEEDED" && when === "ON_EXIT_OR_EVICT"))
    throw new UserError(`when_to_transfer_output = ${when} needs should_transfer_files = YES.`);
  return { should: should ?? (when === "ON_EXIT_OR_EVICT" ? "YES" : "IF_NEEDED"), when: when ?? "ON_EXIT" };
}

function vmMode(job: Draft): { should: string; when: string } {
  return { should: "YES", when: job.literal("JobVMCheckpoint") === true ? "ON_EXIT_OR_EVICT" : "ON_EXIT" };
}

/** An image that travels with the job is known by its last name from then on. */
function sentImage(job: Draft, { runtime }: Kind): string[] {
  const image = runtime === "container" ? job.text("container_image") : undefined;
  if (image === undefined || NEVER_SENT.test(image) || job.literal("TransferContainer") === false) return [];
  job.set({ ContainerImage: path.posix.basename(image), ContainerImageFullPath: image });
  return [image];
}

/** The class file is only an input, of the program `java`. */
function javaFiles(job: Draft): string[] {
  const files = [...listOf(job.string("Cmd")), ...listOf(job.string("JarFiles"))];
  job.set({ Cmd: "java", TransferExecutable: false });
  return files;
}

/** `mentions` tells whether the user's own requirements speak of any of some attributes. */
export function transferClauses(job: Draft, mentions: (...names: string[]) => boolean): string[] {
  const should = job.string("ShouldTransferFiles");
  if (should === "NO") return mentions("FileSystemDomain") ? [] : [SAME_DOMAIN];
  if (mentions("HasFileTransfer", "HasJobTransferPlugins")) return [];

  const needs = [job.string("TransferPlugins") ? "TARGET.HasJobTransferPlugins" : "TARGET.HasFileTransfer"];
  if (ENCRYPTION.some((name) => job.has(name)) && !mentions("HasPerFileEncryption"))
    needs.push("TARGET.HasPerFileEncryption");
  if (
    job.has("TransferCheckpoint") ||
    job.literal("PreserveRelativePaths") === true ||
    job.string("WhenToTransferOutput") === "ON_SUCCESS"
  )
    needs.push('versioncmp(split(TARGET.CondorVersion)[1], "8.9.7") >= 0');
  const methods = pluginMethods(job);
  if (methods.length > 0) job.set({ WantTransferPluginMethods: methods.join(",") });
  if (!mentions("HasFileTransferPluginMethods"))
    needs.push(...methods.map((method) => `stringListIMember("${method}", TARGET.HasFileTransferPluginMethods)`));
  const transfer = `(${needs.join(" && ")})`;
  return [should === "IF_NEEDED" && !mentions("FileSystemDomain") ? `(${SAME_DOMAIN} || ${transfer})` : transfer];
}

/** The schemes of the job's URLs, but for those that it brings a plugin for. */
function pluginMethods(job: Draft): string[] {
  const plugins = listOf(job.string("TransferPlugins")?.toLowerCase(), ";");
  const brought = plugins.flatMap((plugin) => listOf(plugin.slice(0, Math.max(0, plugin.indexOf("="))), /[\s,]/));
  const places = [
    ...listOf(job.string("TransferInput")),
    ...listOf(job.string("OutputDestination"), "\n"),
    ...listOf(job.string("TransferOutputRemaps"), ";").map((remap) => remap.slice(remap.indexOf("=") + 1).trim()),
  ];
  const methods = places.flatMap((place) => URL_SCHEME.exec(place)?.[1] ?? []);
  const byKey = new Map(methods.reverse().map((method) => [method.toLowerCase(), method]));
  return [...byKey.keys()]
    .filter((key) => !brought.includes(key))
    .sort()
    .flatMap((key) => byKey.get(key) ?? []);
}
