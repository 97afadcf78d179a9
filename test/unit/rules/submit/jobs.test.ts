// Findings about whole jobs, and about the files that they name.
import { describe, expect, test } from "vitest";
import { expectFindings, findingsIn } from "./check";

const PROGRAM = "executable = /bin/true\n";

describe("shared-output", () => {
  test.each([
    "error = «$(Cluster).err»\nqueue 2",
    "name = run\noutput = «$(name).out»\nqueue 2",
    "output = «out»\nqueue size in (1, 2)",
    "output = «out»\nqueue data matching *.csv",
    "output = «$(size).out»\nqueue 3 size in (1, 2)",
    "output = «out»\narguments = 1\nqueue\narguments = 2\nqueue",
  ])("finds %j", (text) => {
    expectFindings(`${PROGRAM}${text}\n`, ["warning shared-output"]);
  });

  test.each([
    "output = out\nerror = out\nqueue",
    "log = all.log\noutput = /dev/null\nqueue 9",
    "name = run.$(ProcId)\noutput = $(name).out\nqueue 9",
    "initialdir = run$(Process)\noutput = out\nqueue 9",
    "output = $(size).out\nqueue size in (1, 2)",
    "output = $Fn(data).out\nqueue data matching *.csv",
    "output = $(size).$(Step).out\nqueue 3 size in (1, 2)",
    "output = $(name).out\nqueue 9",
    "output = $$(Name).out\nqueue 9",
    "output = out\nqueue $(many)",
    "output = $(n).out\nn = 1\nqueue\nn = 2\nqueue",
    "output = out\nif defined twice\n  queue\nelse\n  queue\nendif",
  ])("passes %j", (text) => {
    expectFindings(`${PROGRAM}${text}\n`, []);
  });
});

describe("queue statements", () => {
  test("a setting between two is for the second", () => {
    expectFindings(`${PROGRAM}queue\nrequest_cpus = 2\nqueue\n«+Late» = 1\n`, ["warning after-last-queue"]);
  });

  test("none is missed in an empty file, or where an unread file may have it", () => {
    expectFindings("# nothing yet\n", []);
    expectFindings(`${PROGRAM}include : rest.sub\n`, []);
  });

  test("a job needs a program, unless an image, a shell line or its items supply one", () => {
    expectFindings("arguments = 1\n«queue»\n", ["warning missing-command"]);
    for (const text of ["docker_image = debian\nqueue", "shell = date\nqueue", "queue executable in (a, b)"]) {
      expectFindings(`${text}\n`, []);
    }
  });
});

describe("files", () => {
  const FILES = { "run.sh": "#!/bin/sh\n", "dos.sh": "#!/bin/sh\r\n", "dos.bat": "dir\r\n", "data/in": "" };
  const among = (lines) => ({ ...FILES, "job.sub": `${lines}\nqueue\n` });

  test.each([
    ["executable = «gone.sh»", "error missing-file"],
    ["executable = «in»\ninitialdir = data", "error missing-file"],
    ["executable = run.sh\ninitialdir = «gone»\ninput = in", "error missing-file"],
    ["executable = run.sh\ninput = «in»", "warning missing-file"],
    ["executable = run.sh\ninitialdir = data\ntransfer_input_files = in, «run.sh»", "warning missing-file"],
    ["executable = run.sh\nx509userproxy = «in»", "warning missing-file"],
    ["executable = «dos.sh»", "error script-line-ends"],
  ])("%j draws %s", (lines, finding) => {
    expectFindings(among(lines), [finding]);
  });

  test.each([
    "executable = run.sh\ninitialdir = data\ninput = in\ntransfer_input_files = ../run.sh",
    "executable = run.sh\ntransfer_input_files = data/, data, osdf:///a/b, $(more), $$(OpSys).tar",
    "executable = run.sh\ninitialdir = $(where)\ninput = gone",
    "executable = run.sh\ninput = gone\ntransfer_input = false",
    "executable = gone\ntransfer_executable = false",
    "executable = dos.sh\ntransfer_executable = false",
    "executable = dos.bat",
    "executable = run.sh\ninitialdir = data\nx509userproxy = in",
    "executable = /opt/tool\ncontainer_image = docker://debian",
    "executable = guest\nuniverse = vm\nvm_type = kvm\nvm_memory = 512\nvm_disk = /a:vda:w",
  ])("%j draws nothing", (lines) => {
    expectFindings(among(lines), []);
  });

  test("nothing is missed by a file that is judged alone", () => {
    expectFindings("executable = gone\ninput = gone\nqueue\n", []);
  });
});

test("a byte-order mark is the one finding on its line", () => {
  expect(findingsIn(`\uFEFF# A job\n${PROGRAM}queue\n`).map(({ code }) => code)).toEqual(["file-encoding"]);
});

test("a VMware guest for Windows is told what has ended, and what to use", () => {
  const text =
    'universe = vm\nexecutable = guest\nvm_type = vmware\nvm_memory = 512\nrequirements = OpSys == "WINDOWS"\nqueue\n';
  expect(findingsIn(text).map(({ message }) => message)).toEqual([
    expect.stringMatching(/vmware ended with 9\.12.*vm_type = kvm/),
    expect.stringMatching(/Windows has had no vm universe.*Linux hosts/),
  ]);
  expect(findingsIn(text, { release: "9.0.0" })).toEqual([]);
});

test.each([
  ["should_transfer_files = NO\n«transfer_executable» = true", "error conflicting-commands"],
  ["universe = grid\ngrid_resource = batch slurm\nshould_transfer_files = NO\ntransfer_executable = true"],
  ["universe = scheduler\n«deferral_time» = QDate + 60", "error conflicting-commands"],
  ["universe = docker\ndocker_image = a\ncontainer_service_names = «web»", "error missing-command"],
  ["universe = docker\ndocker_image = a\ncontainer_service_names = web\nWeb_container_port = 80"],
])("commands that depend on each other: %j", (lines, ...expected) => {
  expectFindings(`executable = /bin/true\n${lines}\nqueue\n`, expected);
});
