import { describeRule } from "./cases";

describeRule("swallowed-setting", {
  finds: [
    ["LOCAL_DIR = C:\\condor\\\r\n«NUM_CPUS=4»\r\n", "warning", undefined],
    ["FLOCK_TO = a, \\\n  «use ROLE : Submit»\n", "warning", undefined],
    ["FLOCK_TO = a, \\\n«OUR_RACK = 4»\n", "warning", undefined],
  ],
  accepts: [
    "SLOT_TYPE_1 = cpus=1, \\\n  memory = 50%\n",
    "START = Cpus > 1 && \\\n  Memory == 512 && \\\n  Disk =!= undefined\n",
    'ROUTE = [ name = "a"; \\\n  Rank = 1 ]\n',
  ],
});

describeRule("comment-in-continuation", {
  finds: [["FLOCK_TO = a, \\\n  «# b»\n", "warning", undefined]],
  accepts: ["FLOCK_TO = a, \\\n# b, \\\n  c\n"],
});

describeRule("colon-assignment", {
  finds: [
    ["START «:» True", "warning", "="],
    ["FLOCK_TO = a,\ncm.example.org«:»9618", "warning", undefined],
  ],
  accepts: ["use ROLE : Submit", "RunBenchmarks : False"],
});

describeRule("stray-words", {
  finds: [
    ["export «NUM_CPUS» = 4", "warning", undefined],
    ["DAEMON_LIST «+»= STARTD", "warning", undefined],
    ["use «ROLE» = Submit", "warning", undefined],
    ["START = Cpus > 1 &&\n  Memory «>»= 512\n", "warning", undefined],
  ],
  accepts: ["NUM_CPUS \t = 4", "NUM_CPUS \\\n = 4\n", "TEXT @=end\na b = c\n@end\n"],
});

describeRule("comparison-as-setting", {
  finds: [["START = Cpus > 1 &&\n  Owner «=!=» undefined\n", "warning", undefined]],
  accepts: ["RULER = ====="],
});
