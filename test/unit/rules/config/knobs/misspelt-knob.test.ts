import { describeRule } from "./cases";

describeRule("misspelt-knob", {
  finds: [
    ["SCHEDD.«MAX_JOBS_RUNING» = 5", "warning", "MAX_JOBS_RUNNING"],
    ["«SCHED».MAX_JOBS_RUNNING = 5", "warning", "SCHEDD"],
    ["«SEC_WRITE_AUTHENTICATION_METHOD» = FS", "warning", "SEC_WRITE_AUTHENTICATION_METHODS"],
    ["«STARTD_CRON_disks_EXECUTBLE» = /bin/df", "warning", "STARTD_CRON_disks_EXECUTABLE"],
    ["«SLOT_TYPE_3_PARTITONABLE» = True", "warning", "SLOT_TYPE_3_PARTITIONABLE"],
    ["«NUM_SLOT_TYPE_2» = 1", "warning", "NUM_SLOTS_TYPE_2"],
    ["«DEAMON_LIST» = $(DEAMON_LIST) STARTD", "warning", undefined],
    ["DAEMON_LIST = MASTER\n«DEAMON_LIST» = STARTD", "warning", undefined],
    ["«SITE_COLOUR» = red", "warning", "SITE_COLOR", { site: { knobs: { SITE_COLOR: {} } } }],
  ],
  accepts: [
    "max_jobs_running = 5",
    "SLOT_TYPE_7 = cpus=1",
    "OUR_OWN_MACRO = 1",
    "STARTS = 1\nSTART = $(STARTS)",
    'VMType = "small"',
    "SCHEDD2.MAX_JOBS_RUNNING = 5",
    "SCHEDDB = $(SCHEDD)\nSCHEDDB_ARGS = -f\nDAEMON_LIST = MASTER SCHEDDB",
  ],
});
