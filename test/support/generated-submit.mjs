/** Submit files made from a seed: mostly sound, some with one fault. */
import { Dice } from "./dice.mjs";

const FILES = {
  "run.sh": "#!/bin/sh\n",
  "in.txt": "data\n",
  "lib.jar": "",
  "disk.img": "",
  "image.sif": "",
  "items.txt": "  red, 2 and more\n\n#green 3\nblue\t4\n",
  "common.inc": "size = 3\n+Shared = $(size) * 2\n",
};

const UNIVERSES = [
  "executable = run.sh",
  "Executable=run.sh\nUniverse = Vanilla",
  "executable = /bin/sh\ntransfer_executable = false",
  "shell = echo $(word) > out",
  "universe = docker\ndocker_image = debian:12",
  "universe = docker\ndocker_image = debian\nexecutable = run.sh\ndocker_network_type = lab",
  "docker_image = debian\nexecutable = run.sh",
  "universe = container\ncontainer_image = docker://debian\nexecutable = run.sh",
  "container_image = image.sif\nexecutable = run.sh",
  "container_image = /cvmfs/images/el9/\nexecutable = run.sh",
  "container_image = osdf:///images/a.sif\nexecutable = run.sh",
  "container_image = /images/a.sif\ntransfer_container = false\nexecutable = run.sh",
  "universe = local\nexecutable = run.sh",
  "universe = vm\nexecutable = guest\nvm_type = kvm\nvm_memory = 2G\nrequest_cpus = 2\nvm_disk = disk.img:vda:w",
  "universe = scheduler\nexecutable = run.sh",
  "universe = parallel\nexecutable = run.sh\nmachine_count = $(size)",
  "universe = java\nexecutable = run.sh\njar_files = lib.jar\narguments = Main",
  "universe = grid\nexecutable = run.sh\ngrid_resource = batch slurm",
  "universe = grid\nexecutable = run.sh\ngrid_resource = condor ap.example.org cm.example.org",
  "universe = vm\nexecutable = guest\nvm_type = KVM\nvm_memory = 1G\nvm_disk = disk.img:vda:w\nvm_checkpoint = true",
  "universe = vm\nexecutable = guest\nvm_type = xen\nxen_kernel = vmx\nvm_memory = 512\nvm_vcpus = 2\nvm_disk = disk.img:xvda:w\nvm_networking = true\nvm_networking_type = nat",
];

const SIZES = [
  "0",
  "1",
  "2048",
  "2GB",
  "1.5 g",
  "100k",
  "0.0015T",
  "$(size) GB",
  "$(size) * 1024",
  "undefined",
  "max({1, 2})",
];
const CLAUSES = [
  "true",
  'OpSysAndVer == "AlmaLinux9"',
  'TARGET.Arch == "aarch64" || Arch == "X86_64"',
  "MY.Arch =?= undefined",
  "Memory > $(size)",
  "target.disk > 5",
  "Cpus >= 2",
  "GPUs > 0",
  "OpSysMajorVer == 9",
  "HasFileTransfer",
  'FileSystemDomain == "x"',
  "size(HasFileTransferPluginMethods) > 0",
  "HasVM && VM_Memory > 1 && VM_Networking",
];

/** Each command with the values to try. */
const COMMANDS = {
  request_memory: SIZES,
  RequestMemory: ["512"],
  request_disk: SIZES,
  request_cpus: ["1", "4", "$(size)", "undefined", "1 + 1", ""],
  request_Licenses: ["1", "0", '"a.*"', "Other + 1"],
  request_gpus: ["0", "1", "2\nrequire_gpus = Capability > 7 || ECCEnabled", "1\ngpus_minimum_memory = 4G"],
  Request_GPUs: ["1\ngpus_minimum_capability = 7.5\ngpus_maximum_capability = 9\ngpus_minimum_runtime = 12.1"],
  require_gpus: ['DeviceName == "A" || DeviceName == "B"'],
  requirements: CLAUSES,
  Requirements: CLAUSES.map((clause) => `$(requirements:true) && \\\n  (${clause})`),
  rank: ["Memory", "KFlops / $(size)"],
  arguments: [
    "a  b",
    "$(word) $(Process) $(Step) $(Row) $(JobId)",
    `"a 'b c' ""d"" 'it''s' ''"`,
    'say \\"hi\\"',
    "$$(Name)",
    "$INT(size,%03d) $Fn(word)",
  ],
  environment: ["B=1;A=two words", `"B=1 A='two words' B=2 C="`, "A=$(word); B=$$(Name)"],
  should_transfer_files: ["YES", "no", "If_Needed", "true"],
  when_to_transfer_output: ["ON_EXIT", "on_exit_or_evict", "ON_SUCCESS"],
  transfer_input_files: [
    "in.txt",
    "in.txt , https://example.org/a, osdf:///b, token+https://example.org/c",
    '"in.txt"',
  ],
  transfer_output_files: ["a, b", '""'],
  transfer_output_remaps: ['"a = davs://example.org/a; b = c"'],
  transfer_plugins: ["https,other = run.sh"],
  output_destination: ["root://example.org/out"],
  preserve_relative_paths: ["true", "false"],
  encrypt_input_files: ["in.txt"],
  encrypt_execute_directory: ["true"],
  checkpoint_exit_code: ["85", "85\ntransfer_checkpoint_files = state"],
  cuda_version: ["11.2", "12"],
  accounting_group: ["physics", "group_a.b\naccounting_group_user = ann"],
  nice_user: ["true"],
  concurrency_limits: ["Zed:2, alpha"],
  priority: ["5", "-$(size)"],
  hold: ["true", "False"],
  notification: ["Error", "complete\nnotify_user = ann@example.org"],
  batch_name: ['"night run"', "$(word)"],
  max_retries: ["3", "2\nretry_until = 7", "1\nsuccess_exit_code = 2\nretry_until = ExitCode > 9"],
  on_exit_remove: ["ExitCode == 0"],
  on_exit_hold: ['ExitBySignal\non_exit_hold_reason = "signal"\non_exit_hold_subcode = 4'],
  periodic_hold: ['NumJobStarts > 3\nperiodic_hold_reason = "often"\nperiodic_hold_subcode = 1'],
  periodic_remove: ["JobStatus == 5\nperiodic_release = false"],
  allowed_job_duration: ["3600\nallowed_execute_duration = 60 * 60"],
  job_lease_duration: ["600\njob_max_vacate_time = 30\nmax_job_retirement_time = 60"],
  cron_minute: ["*/5\ncron_hour = 3\ncron_window = 60"],
  output: ["out.$(Cluster).$(Process)\nerror = err\nlog = log\ninput = in.txt"],
  "+Project": ['"$(word)"', "$(size) + 1", "", '"$$(Name)"'],
  "MY.project": ["{1, 2}"],
  "+RequestedChroot": ['"el9"'],
  "+RequestMemory": ["77"],
};

const STATEMENTS = [
  "include : common.inc",
  "include ifexist : absent.inc",
  "size = $(size)0",
  "word @=end\n  block\n@end",
  "-Project = 1",
  "# a comment",
  "warning : only a warning",
  "if defined absent\n  error : stop\nelif $(size) \n  +Branch = 2\nelse\n  +Branch = 3\nendif",
  "if version < 9.0\n  not a statement\nendif",
];

const QUEUES = [
  "queue",
  "Queue 3",
  "queue $(size) + 1",
  "queue word in (a, b c)",
  "queue 2 word in a b",
  "queue word in [1:] (a, b, c)",
  "queue word in [-2::2] (a b c d)",
  "queue in(x y)",
  "queue word,size from (\n  red 2\n  # no item\n  if, 3\n)",
  "queue word from (\nred\n\nblue\n)",
  "queue word in (a\n b, c\n)",
  "queue word, rest from items.txt",
  "queue 2 word from [:1] items.txt",
  "queue request_cpus in (2, 4)",
];

const FAULTS = [
  "request memory = 1",
  "request-memory = 1",
  "request_cpus: 1",
  "stray",
  "queue = 2",
  "queue many",
  "queue -1",
  "queue 1 # one",
  "queue x from absent.txt",
  "queue x in files a",
  "queue x in [a:b] (c)",
  "queue x in [::-1] (a b)",
  "queue x in (\na",
  "include : absent.inc",
  "use role : submit",
  "error : stop",
  "if size > 1\nendif",
  "endif",
  "universe = vanila",
  "+Note = two words",
  "+Note = $INT(word)",
  "requirements = (Memory > 1",
  "request_memory = 2 GiB",
  'environment = "A=1 B"',
  `environment = "A='1"`,
  'environment = "A=1" "B=2"',
  "hold = perhaps",
];

/** The submit file is `job.sub`. */
export function generateSubmit(seed) {
  const dice = new Dice(seed);
  const command = () => {
    const name = dice.pick(Object.keys(COMMANDS));
    return `${name}${dice.pick([" = ", "=", "\t= "])}${dice.pick(COMMANDS[name])}`;
  };
  const lines = [
    "size = 2",
    "word = name.txt",
    dice.pick(UNIVERSES),
    ...dice.upTo(10, () => (dice.oneIn(6) ? dice.pick(STATEMENTS) : command())),
    ...(dice.oneIn(6) ? [dice.pick(FAULTS)] : []),
    dice.pick(QUEUES),
  ];
  const text = `${lines.join("\n")}\n`;
  return { ...FILES, "job.sub": dice.oneIn(8) ? text.replaceAll("\n", "\r\n") : text };
}
