import { describeRule, whole } from "./cases";

describeRule("trailing-comment", {
  finds: [
    ["NEGOTIATOR_INTERVAL = 30 «# was 60»\n", "error", "\n# was 60"],
    ["NEGOTIATOR_INTERVAL = 30 «#60»\r\n", "error", "\r\n#60"],
    ["NEGOTIATOR_INTERVAL = 30 «# was 60»\nNEGOTIATOR_INTERVAL = 20\n", "warning", "\n# was 60"],
    ["FLOCK_TO = a.example.org «# ours»", "warning", "\n# ours"],
    ["CHANNEL = -c «#ops»", "warning", undefined],
  ],
  accepts: ['NOTE = "rack # 4"', "PAGE = http://example.org/#top", "SCRIPT @=end\nls # all\n@end\n"],
});

describeRule("pasted-character", {
  finds: [
    ["NEGOTIATOR_INTERVAL = 30«\u200b»", "error", ""],
    ["CONDOR_HOST = cm«–»01.example.org", "warning", "-"],
    ["SITE = «“»north«”»", "warning", '"'],
    ["MASTER_ARGS = «–»force", "warning", undefined],
  ],
  accepts: ["COLLECTOR_NAME = Zoë’s pool – north", 'NOTE = "a “quoted” word"'],
});

describeRule("wrong-type", {
  finds: [
    ["NEGOTIATOR_INTERVAL = «5m»", "error", "300"],
    ['NEGOTIATOR_INTERVAL = «"30"»', "error", "30"],
    ["USE_SHARED_PORT = «yes»", "error", "True"],
    ["RESERVED_MEMORY = «2 GB»", "error", undefined],
    ["CYCLE = «5m»\nNEGOTIATOR_INTERVAL = $(CYCLE)", "error", undefined],
  ],
  accepts: [
    "NEGOTIATOR_INTERVAL = 5 * $(MINUTE)",
    "NEGOTIATOR_INTERVAL = $(SET_ELSEWHERE)",
    "NEGOTIATOR_INTERVAL =",
    "NEGOTIATOR_INTERVAL = 30 # another rule's",
    "MAX_SCHEDD_LOG = 10 Mb",
    "STARTD_CRON_disks_PERIOD = 5m",
  ],
});

describeRule("out-of-range", {
  finds: [
    ["NEGOTIATOR_CYCLE_DELAY = «5 - 6»", "error", undefined],
    ["HIGHPORT = «96180»", "warning", undefined],
  ],
  accepts: ["UPDATE_INTERVAL = 1", "UPDATE_INTERVAL = $(DETECTED_CPUS) - 100"],
});

describeRule("invalid-choice", {
  finds: [
    ['SEC_READ_INTEGRITY = «"REQUIRED"»', "error", "REQUIRED"],
    ["SEC_READ_INTEGRITY = «OFF»", "warning", undefined],
    ["SEC_READ_AUTHENTICATION_METHODS = FS, «KERBROS»", "warning", "KERBEROS"],
    ["VM_TYPE = «constructor»", "warning", undefined],
  ],
  accepts: ["SEC_READ_INTEGRITY = never", "SEC_READ_INTEGRITY = True", "VM_TYPE = vmware"],
});

describeRule("implausible-unit", {
  finds: [
    ["MEMORY = «64»", "warning", undefined],
    ["MEMORY = «64 * 1024 * 1024»", "warning", undefined],
    ["MAX_HISTORY_LOG = «100»", "warning", undefined],
    ["NEGOTIATOR_INTERVAL = «60000»", "warning", undefined],
  ],
  accepts: ["MEMORY = 2000000", "RESERVED_DISK = 5", "MAX_HISTORY_LOG = 0", "NEGOTIATOR_INTERVAL = 86400"],
});

describeRule("unknown-daemon", {
  finds: [
    [whole("DAEMON_LIST = MASTER «MONITOR»"), "error", undefined],
    ["DAEMON_LIST = $(DAEMON_LIST) «SCHED»", "warning", "SCHEDD"],
    ["DAEMON_LIST = MASTER «condor_startd»", "warning", "STARTD"],
    ["DAEMON_LIST = MASTER «STARTER»", "warning", undefined],
    ["DAEMON_LIST = MASTER «CKPT_SERVER»", "warning", undefined],
  ],
  accepts: ["DAEMON_LIST = master, MONITOR, SCHEDDB", whole("DAEMON_LIST = MASTER MONITOR\nMONITOR = /bin/monitor")],
});
