import { describeRule, whole } from "./cases";

describeRule("misspelt-macro", {
  finds: [
    ["QUIET_TIME = 60\nSTART = KeyboardIdle > $(«QUIET_TMIE»)", "warning", "QUIET_TIME"],
    ["UID_DOMAIN = $(«FULL_HOST_NAME»)", "warning", "FULL_HOSTNAME"],
    ["DAEMON_LIST = $(«DEAMON_LIST») STARTD", "warning", "DAEMON_LIST"],
  ],
  accepts: [
    "RACK_A = a\nFLOCK_TO = $(RACK_A) $(RACK_B)",
    "UID_DOMAIN = $(FULL_HOST_NAME:example.org)",
    "if defined CONDOR_HOSTS\nFLOCK_TO = $(CONDOR_HOSTS)\nendif\n",
  ],
});

describeRule("attribute-as-macro", {
  finds: [
    ["START = «$(TARGET.Owner)» =!= undefined", "warning", "TARGET.Owner"],
    ["START = «$(Memory)» > 512", "warning", "Memory"],
    ["IDLE = «$(KeyboardIdle)» > 900", "warning", undefined],
  ],
  accepts: [
    "KeyboardIdle = 5\nSTART = $(KeyboardIdle) > 900",
    "NUM_CPUS = $(CPUS)",
    "JOB_TRANSFORM_Tag @=end\nSET Tag $(MY.Owner)\n@end\n",
  ],
});

describeRule("removed-macro", {
  finds: [["SUSPEND = «$(CpuBusy)»", "information", undefined]],
  accepts: [["SUSPEND = $(CpuBusy)", { release: "10.0.0" }], whole("use POLICY : Desktop\nSUSPEND = $(CpuBusy)")],
});

describeRule("unset-macro", {
  finds: [[whole("FLOCK_TO = «$(PARTNERS)»"), "hint", undefined]],
  accepts: ["FLOCK_TO = $(PARTNERS)", whole("FLOCK_TO = $(FLOCK_FROM)")],
});

describeRule("malformed-reference", {
  finds: [
    ["SPOOL = «$LOCAL_DIR»/spool", "warning", "$(LOCAL_DIR)"],
    ["SPOOL = «$[LOCAL_DIR]»/spool", "warning", "$(LOCAL_DIR)"],
    ["SPOOL = «$HOME»/spool", "warning", undefined],
    ["CCB_ADDRESS = «$(CONDOR_HOST»", "warning", "$(CONDOR_HOST)"],
    ["CCB_ADDRESS = «$(CONDOR_HOST}»", "warning", undefined],
    ["CCB_ADDRESS = «$( CONDOR_HOST )»", "warning", "$(CONDOR_HOST)"],
    ["CCB_ADDRESS = «$(CONDOR HOST)»", "warning", undefined],
    ["NUM_CPUS = «$int(»HALF)", "warning", "$INT("],
    ["CONDOR_HOST = «$(MANAGER:cm-1)»", "warning", undefined],
  ],
  accepts: [
    "A = $(B_$(C)) $(D:$(E)) $$(Memory) $$([1 + 2]) $ENV(HOME) $(DOLLAR)LOG",
    "STARTD_CRON_up_ARGS = -c 'echo $HOSTNAME ${USER} $(date -u)'",
    'START = regexp("^a$|^b$", Owner)',
  ],
});
