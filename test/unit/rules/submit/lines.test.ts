// Findings about single lines. Each case is put between an executable and a queue statement.
import { describe, expect, test } from "vitest";
import { jobWith } from "../../../../server/src/rules/submit/example";
import { expectFindings, findingsIn } from "./check";

const FOUND = {
  "error trailing-comment": [
    "request_memory = 2GB «# enough»",
    "priority = 5 «#high»",
    "accounting_group = ice «# ours»",
    "universe = vanilla «# as ever»",
    'arguments = "a b" «# two»',
    "requirements = HasDocker «# only»",
    '+Project = "ice" «# ours»',
    "n = 4 «# threads»\nrequest_cpus = $(n)",
    "kill_sig = SIGINT «# gently»",
  ],
  "error invalid-value": [
    "kill_sig = «TERM»",
    "hold_kill_sig = «999»",
    "remove_kill_sig = «SIGRTMIN»",
    "concurrency_limits = db:2, «my-licence»",
    "concurrency_limits = «a.b.c»",
    "cuda_version = «12.1.3»",
    'deferral_time = «"noon"»',
    "deferral_time = «-5»",
    "deferral_time = 5\ndeferral_window = «-1»",
    "cron_minute = 5\ncron_prep_time = «1.5»",
    "request_gpus = 1\ngpus_minimum_runtime = «12.1.3»",
    "image_size = «0»",
    "image_size = «big»",
    "job_machine_attrs_history_length = «-1»",
    "container_image = docker://a\ncontainer_service_names = web\nWeb_container_port = «70000»",
  ],
  "warning invalid-value": [
    "deferral_window = «-1»",
    "deferral_time = 5\ndeferral_window = «-1»\ncron_window = 3",
    "gpus_minimum_runtime = «12.1.3»",
    "web_container_port = «70000»",
  ],
  "warning trailing-comment": [
    "kill_sig = 2 «# gently»",
    "output = out «# kept»",
    "transfer_input_files = a, b «# why?»",
    "transfer_executable = false «# there»",
    "priority = 5 «# at first»\npriority = 6",
  ],
  "warning pasted-character": ["arguments = «\u2013»v"],
  "warning misspelt-command": [
    "«request_cpu» = 2",
    "«Request_GPU» = 1",
    "«request_memroy» = 2048",
    "«requirement» = HasDocker",
    "«transfer_input_file» = a",
    "«should_transferfiles» = YES",
    "«ouptut» = a",
    "«memory» = 2GB",
  ],
  "warning misspelt-macro": [
    "output = $(«Clustr»).out",
    "arguments = $(«Proc_Id»)",
    "sample = a\narguments = $(«sampel»)",
    "sample = a/b\narguments = $Fn(«samlpe»)",
  ],
  "warning swallowed-setting": ['transfer_input_files = a, \\\n  «+Project = "ice"»'],
  "error wrong-type": ["stream_error = «no»", "max_retries = «three»", 'priority = «"5"»'],
  "warning wrong-type": ["transfer_executable = «no»"],
  "error invalid-choice": [
    "universe = «vanila»",
    'should_transfer_files = «"YES"»',
    "when_to_transfer_output = «ON EXIT»",
    "universe = grid\ngrid_resource = «condor-ce» a b",
  ],
  "error removed-value": ["universe = «Standard»", "universe = grid\ngrid_resource = «gt2 gate»"],
  "warning implausible-unit": [
    "request_disk = «10»",
    "RequestMemory = «0.5»",
    "request_memory = «8589934592»",
    "gb = «16»\nrequest_memory = $(gb)",
  ],
  "error broken-quoting": [
    'arguments = «-t "a b"»',
    'arguments = "a«" b»',
    'arguments = «"a b»',
    'arguments = "it«\'s»"',
    'environment = "A=1 «B»"',
  ],
  "warning broken-quoting": ["arguments = «-t 'a b'»", "environment = «A=1 B=2»", 'environment = «"A=1;B=2"»'],
  "warning unexpanded-wildcard": ["transfer_input_files = a, «data/*.csv»", "input = «run?.in»"],
  "error expression-syntax": [
    "request_memory = 2«GiB»",
    "+Project = «sea ice»",
    "request_scratch = «2GB»",
    "periodic_hold = true\nperiodic_hold_reason = «ran too long»",
    "rank = Memory «Cpus»",
  ],
  "warning unquoted-attribute": ["MY.Length = «long»", "+WantFlocking = «yes»", "+Group = «physics.ice»"],
  "warning unquoted-string": ["requirements = Arch == «X86_64»", "periodic_remove = JobStatus == «Held»"],
  "warning misspelt-attribute": ["rank = «Memroy»", "+Fits = TARGET.«Memroy» > 5", "periodic_hold = «NumJobStart» > 3"],
  "warning macro-as-attribute": ["request_cpus = 2\nrequest_memory = 1024 * «request_cpus»"],
  "warning impossible-requirements": [
    "requirements = Memory > 8000 && («4000 > TARGET.Memory»)",
    'requirements = OpSys == "LINUX"\nrequirements = $(requirements) && «OpSys != "linux"»',
    "requirements = HasDocker && «!HasDocker»",
    "requirements = OpSysMajorVer == 8 && «OpSysMajorVer >= 9»",
    "requirements = Cpus >= 4 && «Cpus < 4»",
    "requirements = «false»",
    "request_memory = 8GB\nrequirements = «Memory < 4096»",
    "request_cpus = 8\nrequirements = «TARGET.Cpus == 4»",
  ],
  "error conflicting-commands": [
    "should_transfer_files = no\n«when_to_transfer_output» = ON_EXIT",
    "should_transfer_files = IF_NEEDED\n«when_to_transfer_output» = ON_EXIT_OR_EVICT",
    "docker_image = a\n«container_image» = b.sif",
    "should_transfer_files = NO\n«container_image» = b.sif",
  ],
  "error missing-command": [
    "universe = «grid»",
    'universe = «docker»\n+DockerImage = "debian"',
    "universe = «Container»",
    "universe = «parallel»",
    "universe = vm\nvm_type = «kvm»\nvm_memory = 512",
  ],
  "warning wrong-universe": ["«jar_files» = a.jar"],
};

describe.each(Object.entries(FOUND))("%s", (finding, cases) => {
  test.each(cases)("%j", (lines) => {
    expectFindings(jobWith(lines), [finding]);
  });

  test("CRLF line ends change nothing", () => {
    for (const lines of cases) expectFindings(jobWith(lines).replaceAll("\n", "\r\n"), [finding]);
  });
});

test.each([
  "arguments = $(sample) $(JOB) $(RETRY) $(input2)",
  "request_memory = $(mem)GB\nrequest_cpus = $(cpus)\nuniverse = $(kind)\npriority = $(urgency)",
  "memory = 2GB\nrequest_memory = $(memory)",
  "output = $(outputs)",
  "request_memory = 1.5 g\nrequest_disk = 2000000",
  "request_memory = 1GB, 4GB",
  "request_memory = ifThenElse(MemoryUsage =?= undefined, 2048, 2 * MemoryUsage)",
  "request_licences = 1\nrequirements = Licences > 0",
  "priority = 2 * 3\nstream_output = 1\ngetenv = PATH, HOME",
  'arguments = "a \'b c\' ""d"" #1"\nenvironment = "A=\'1 2\' PATH=a;b"',
  'arguments = say \\"hi\\" it\'s\nenvironment = A=1;B=2',
  'arguments = $(opening) a"',
  "transfer_input_files = https://example.org/a?b=*",
  '+Length = "long"\n+Copy = Length\n+Who = Owner\n+Empty =\n+Site = "$$(Site)"',
  'requirements = OpSys == "$(os)" && OpSys == "LINUX"',
  "requirements = Cpus >= 4 && Cpus <= 4 && MY.Size == 1 && TARGET.Size == 2",
  'requirements = Machine != "a" && Machine != "b"',
  "should_transfer_files = NO\ntransfer_input_files =",
  "universe = grid\ngrid_resource = pbs",
  "if false\n  universe = standard\nendif",
  "if defined shared\n  should_transfer_files = NO\nendif\ntransfer_input_files = a",
  "constructor = 1",
  "universe = vm\nvm_type = kvm\nvm_memory = 512\nvm_disk = a:vda:w\nshould_transfer_files = NO\nwhen_to_transfer_output = ON_EXIT",
])("nothing is wrong with %j", (lines) => {
  expectFindings(jobWith(lines), []);
});

test.each([
  ["request_memroy = 2048", "request_memory = 2048"],
  ["request_memory = 8", "request_memory = 8GB"],
  ["request_disk = 2048", "request_disk = 2048MB"],
  ["request_memory = 2 gigs", "request_memory = 2 GB"],
  ['arguments = -t "a b"', "arguments = \"-t 'a b'\""],
  ["stream_output = yes", "stream_output = true"],
  ["+Project = sea ice", '+Project = "sea ice"'],
  ["request_cpus = 2 # two", "request_cpus = 2 \n# two"],
])("the fix for %j gives %j", (wrong, right) => {
  const text = jobWith(wrong);
  const [{ span, fix }] = findingsIn(text);
  expect(text.slice(0, span.start) + fix.text + text.slice(span.end)).toBe(jobWith(right));
  expect(findingsIn(jobWith(right))).toEqual([]);
});

test("commands and values are judged by the release", () => {
  expectFindings(jobWith("universe = standard"), [], { release: "8.8.0" });
  const text = jobWith("«universe» = container", "«container_image» = a.sif");
  expectFindings(text, ["warning newer-command", "warning newer-command"], { release: "9.0.0" });
});

test("a rule can be turned off in the settings, or for a line", () => {
  expectFindings(jobWith("request_memory = 8"), [], { rules: { "implausible-unit": "off" } });
  expectFindings(jobWith("# poolkeeper-ignore implausible-unit", "request_memory = 8"), []);
});

test.each([
  "kill_sig = sigint",
  "kill_sig = 15",
  "kill_sig = $(signal)",
  "concurrency_limits = sw.matlab:0.5 db",
  "cuda_version = 12.1",
  "deferral_time = QDate + 60",
  "deferral_time = 5\ndeferral_window = 2 * 60",
  "request_gpus = 1\ngpus_minimum_runtime = 12.1",
  "image_size = 1.5G",
  "job_machine_attrs_history_length = 0",
])("%s has the form that its command takes", (line) => {
  expect(findingsIn(jobWith(line))).toEqual([]);
});

test.each([
  ["request_gpus = 1", "error"],
  ["request_gpus = 0", "error"],
  ["request_gpus = undefined", "warning"],
  ["request_cpus = 1", "warning"],
])("with %s, a broken GPU limit is reported as %s", (request, severity) => {
  expect(findingsIn(jobWith(request, "gpus_minimum_capability = 7 +"))).toMatchObject([
    { severity, code: "expression-syntax" },
  ]);
});

test("from 23.0, an image alone makes a service need its port", () => {
  const lines = (name) => jobWith("container_image = docker://a", `container_service_names = ${name}`);
  expectFindings(lines("«web»"), ["error missing-command"], { release: "23.0.0" });
  expectFindings(lines("web"), [], { release: "10.9.0" });
});
