import { type FileFinding, findingAt } from "../../rule";
import { jobWith } from "../example";
import type { Job } from "../job";
import { aboutValue, type SubmitRule } from "../subject";
import { hasStrayText } from "../values/stray";

interface Need {
  readonly command: string;
  readonly value: RegExp;
  /** Any one will do. A `+Name` line for its attribute does not. */
  readonly needs: readonly [string, ...string[]];
}

const universe = (name: string, ...needs: Need["needs"]): Need => ({
  command: "universe",
  value: new RegExp(`^${name}$`),
  needs,
});
const cloud = (name: string, commands: readonly string[]): Need[] =>
  commands.map((each) => ({ command: "grid_resource", value: new RegExp(`^${name}\\b`), needs: [each] }));

const NEEDS: readonly Need[] = [
  universe("docker", "docker_image"),
  universe("container", "container_image", "docker_image"),
  universe("grid", "grid_resource"),
  universe("(?:parallel|mpi)", "machine_count", "node_count"),
  universe("java", "arguments"),
  universe("vm", "vm_type"),
  universe("vm", "vm_memory", "request_memory"),
  { command: "vm_type", value: /^(?:kvm|xen)$/, needs: ["vm_disk", "kvm_disk", "xen_disk"] },
  { command: "vm_type", value: /^xen$/, needs: ["xen_kernel"] },
  ...cloud("ec2", ["ec2_ami_id"]),
  ...cloud("gce", ["gce_image", "gce_machine_type"]),
  ...cloud("azure", ["azure_image", "azure_location", "azure_size", "azure_admin_username", "azure_admin_key"]),
];

/** The one universe in which `condor_submit` reads each of these. */
const READ_IN: Readonly<Record<string, string>> = { vm_type: "vm", grid_resource: "grid" };

export const missingCommand: SubmitRule = {
  code: "missing-command",
  severity: "error",
  title: "A job that lacks a command that it needs",
  explanation:
    "Each universe has commands that it cannot do without. The lack of `executable` is a warning, since an " +
    "interactive job needs none.",
  example: { wrong: jobWith("universe = docker"), right: jobWith("universe = docker", "docker_image = debian:13") },
  evidence:
    "src/condor_utils/submit_utils.cpp, SetExecutable, SetUniverse, SetParallelParams, SetContainerSpecial, SetVMParams and SetGridParams",
  *check({ jobs, description }) {
    // What is missing may be on a line that could not be read.
    if (description.partial || description.faults.length > 0) return;
    for (const job of jobs) {
      for (const { command, value, needs } of NEEDS) {
        const line = job.line(command);
        if (!line || !value.test(job.word(command) ?? "") || needs.some((name) => gives(job, name))) continue;
        // A value that this release does not know has its own finding.
        if (description.release < (line.command?.addedValues?.[job.word(command) ?? ""] ?? 0)) continue;
        if (command in READ_IN && READ_IN[command] !== job.universe) continue;
        yield aboutValue(line, {
          message: `${line.setting.name} = ${line.value.text} needs ${needs[0]}. Add it above queue.`,
        });
      }
      yield* servicesWithoutPorts(job);
      if (job.universe === undefined || job.isInContainer || ["executable", "shell"].some((name) => gives(job, name)))
        continue;
      yield findingAt(job.queue.place, {
        message: "This job has no executable, so only condor_submit -interactive takes it. Add executable above queue.",
        atMost: "warning",
      });
    }
  },
};

function* servicesWithoutPorts(job: Job): Generator<FileFinding | undefined> {
  const line = job.line("container_service_names");
  if (!line || hasStrayText(line)) return;
  for (const service of job.services) {
    const port = `${service}_container_port`;
    if (job.queue.setting(port) ?? gives(job, port.toLowerCase())) continue;
    yield aboutValue(line, { message: `The service ${service} needs ${port}. Add it above queue.` });
  }
}

function gives(job: Job, name: string): boolean {
  return job.has(name) || job.queue.variables.some((each) => each.toLowerCase() === name);
}
