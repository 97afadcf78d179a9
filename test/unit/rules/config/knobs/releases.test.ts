import { describeRule, whole } from "./cases";

describeRule("removed-knob", {
  finds: [
    ["«HOSTALLOW_READ» = a.example.org", "warning", "ALLOW_READ"],
    ["«HOSTALLOW_WRITE» = *", "warning", undefined],
    ["ALLOW_READ = b.example.org\n«HOSTALLOW_READ» = a.example.org", "warning", undefined],
    ["STARTD.«VMWARE_PERL» = perl", "warning", undefined],
  ],
  accepts: [
    ["VMWARE_PERL = perl", { release: "9.0.0" }],
    "if version < 9.0.0\nVMWARE_PERL = perl\nendif\n",
    "HOSTALLOW_READ = a.example.org\nALLOW_READ = $(HOSTALLOW_READ)",
  ],
});

describeRule("removed-value", {
  finds: [["SEC_READ_AUTHENTICATION_METHODS = FS, «gsi»", "warning", undefined]],
  accepts: [["VM_TYPE = vmware", { release: "9.0.0" }]],
});

describeRule("newer-knob", {
  finds: [["«JOB_EPOCH_HISTORY» = /var/log/epochs", "warning", undefined, { release: "8.8.0" }]],
  accepts: ["JOB_EPOCH_HISTORY = /var/log/epochs"],
});

describeRule("renamed-knob", {
  finds: [["«SUBMIT_EXPRS» = Site", "hint", "SUBMIT_ATTRS"]],
  accepts: ["SUBMIT_ATTRS = Site"],
});

const PASSWORD = "SEC_DEFAULT_AUTHENTICATION_METHODS = FS, PASSWORD\n";

describeRule("password-identity", {
  finds: [[`${PASSWORD}ALLOW_WRITE = «condor_pool@example.org/*»`, "information", undefined]],
  accepts: [
    `${PASSWORD}ALLOW_WRITE = condor_pool@example.org condor@password`,
    "ALLOW_WRITE = condor_pool@example.org",
    [`${PASSWORD}ALLOW_WRITE = condor_pool@example.org`, { release: "23.0.0" }],
  ],
});

describeRule("rank-without-static-slots", {
  finds: [[whole("RANK = «TARGET.JobPrio»"), "information", undefined]],
  accepts: [whole("RANK = 0"), "RANK = TARGET.JobPrio", [whole("RANK = TARGET.JobPrio"), { release: "10.0.0" }]],
});

describeRule("ignored-vacate-policy", {
  finds: [
    ["SYSTEM_PERIODIC_VACATE = «NumJobStarts > 3»", "warning", undefined],
    ["SYSTEM_PERIODIC_VACATE_NAMES = Old\nSYSTEM_PERIODIC_VACATE_Old = «NumJobStarts > 3»", "warning", undefined],
  ],
  accepts: [
    "SYSTEM_PERIODIC_VACATE = False",
    "SYSTEM_PERIODIC_HOLD = NumJobStarts > 3",
    ["SYSTEM_PERIODIC_VACATE = NumJobStarts > 3", { release: "10.0.0" }],
  ],
});

describeRule("bracketed-transform", {
  finds: [["JOB_TRANSFORM_Tag @=end\n  «[» set_Tagged = true ]\n@end\n", "information", undefined]],
  accepts: [["JOB_TRANSFORM_Tag = [ set_Tagged = true ]", { release: "24.0.0" }]],
});
