import path from "node:path";
import { someOf } from "../../../text/wording";
import { findingAt } from "../../rule";
import type { ConfigRule } from "../subject";
import { firstLineOf, LEFTOVER } from "./folders";
import { placeOf } from "./settings";

/** Hidden files, scripts and notes are what the pattern is for. */
const NO_CONFIGURATION = /^[.#]|^README|\.(?:sh|py|pl|md|txt|example|sample)$/i;
/** The package manager took the site's edits out of use, and nobody may have noticed. */
const SET_ASIDE = /\.(?:rpmsave|dpkg-old)$/;

export const excludedFile: ConfigRule = {
  code: "excluded-file",
  severity: "information",
  title: "A file in the configuration folder that HTCondor passes over",
  explanation:
    "HTCondor says nothing about the files that `LOCAL_CONFIG_DIR_EXCLUDE_REGEXP` leaves out. Backups, hidden " +
    "files and scripts are not reported, except a file that a package manager set aside with none in its place.",
  example: {
    wrong: {
      condor_config: "LOCAL_CONFIG_DIR = /etc/condor/config.d\nLOCAL_CONFIG_DIR_EXCLUDE_REGEXP = local\n",
      "config.d/50-local.conf": "MAX_JOBS_RUNNING = 500\n",
    },
    right: {
      condor_config: "LOCAL_CONFIG_DIR = /etc/condor/config.d\nLOCAL_CONFIG_DIR_EXCLUDE_REGEXP = local\n",
      "config.d/50-site.conf": "MAX_JOBS_RUNNING = 500\n",
    },
  },
  *check({ configuration }) {
    const cause = configuration.latest("LOCAL_CONFIG_DIR_EXCLUDE_REGEXP") ?? configuration.latest("LOCAL_CONFIG_DIR");
    for (const { path: folder, read, excluded } of configuration.reading.directories) {
      const missed = excluded.filter((name) => {
        if (configuration.reads(path.join(folder, name))) return false;
        if (SET_ASIDE.test(name)) return !read.includes(name.replace(SET_ASIDE, ""));
        return !LEFTOVER.test(name) && !NO_CONFIGURATION.test(name);
      });
      const [first] = missed;
      if (first === undefined) continue;
      const file = cause ? undefined : configuration.surroundings.files.read(path.join(folder, first));
      const place = typeof file === "object" ? firstLineOf(file) : cause && placeOf(cause);
      const message = `LOCAL_CONFIG_DIR_EXCLUDE_REGEXP keeps HTCondor from reading ${someOf(missed)}. Rename what should count.`;
      if (place) yield findingAt(place, { message });
    }
  },
};
