import { aboutValue, type SubmitRule } from "../subject";
import { executableOf } from "./files";

const JOB = "executable = run.sh\nqueue\n";

export const scriptLineEnds: SubmitRule = {
  code: "script-line-ends",
  severity: "error",
  title: "A script that is saved with CRLF line ends",
  explanation:
    "Linux takes the CR for part of the interpreter's name on the `#!` line, and finds no such program. " +
    "`condor_submit` refuses the script, unless it is run with `-allow-crlf-script`.",
  example: {
    wrong: { "job.sub": JOB, "run.sh": "#!/bin/sh\r\ndate\r\n" },
    right: { "job.sub": JOB, "run.sh": "#!/bin/sh\ndate\n" },
  },
  evidence: "src/condor_submit.V6/submit.cpp, check_sub_file",
  *check(subject) {
    for (const job of subject.jobs) {
      const program = executableOf(job, subject);
      const script = program && subject.description.surroundings.files?.read(program.file);
      if (!program || typeof script !== "object" || !/^#![^\n]*\r\n/.test(script.text)) continue;
      yield aboutValue(program.line, {
        message: `${program.line.value.text} has CRLF line ends, so its #! line names no program. Save it with LF line ends.`,
      });
    }
  },
};
