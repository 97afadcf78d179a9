import path from "node:path";
import { findingAt } from "../../rule";
import type { ConfigRule } from "../subject";
import { filesIn, firstLineOf, LEFTOVER } from "./folders";

export const leftoverFile: ConfigRule = {
  code: "leftover-file",
  severity: "warning",
  title: "A backup or disabled file that HTCondor reads all the same",
  explanation:
    "HTCondor reads every file in `LOCAL_CONFIG_DIR` that `LOCAL_CONFIG_DIR_EXCLUDE_REGEXP` does not match, and " +
    "the default lets `.bak`, `.orig`, `.old` and `.disabled` through. Such a copy sorts after its original, so " +
    "the old values win.",
  example: {
    wrong: {
      "config.d/50-site.conf": "MAX_JOBS_RUNNING = 500\n",
      "config.d/50-site.conf.bak": "MAX_JOBS_RUNNING = 9\n",
    },
    right: { "config.d/50-site.conf": "MAX_JOBS_RUNNING = 500\n", "config.d/50-site.conf~": "MAX_JOBS_RUNNING = 9\n" },
  },
  *check({ configuration }) {
    for (const source of filesIn(configuration)) {
      const name = path.basename(source.path);
      if (!LEFTOVER.test(name)) continue;
      yield findingAt(firstLineOf(source), {
        message: `${name} looks like a leftover, but HTCondor reads it like any other file here. Move it out of the folder.`,
      });
    }
  },
};
