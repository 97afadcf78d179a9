import { MOST_ADS, MOST_READ } from "../../classad/document";
import type { AdRule } from "./subject";

const SIZE = `${MOST_READ / 1e6} MB or ${MOST_ADS} ads`;

export const largeFile: AdRule = {
  code: "large-file",
  severity: "information",
  title: "An ad file that the editor checks only in part",
  explanation:
    `In the editor, findings, the outline, folding and formatting cover the first ${SIZE} of an ad file. Hover, ` +
    "completion and evaluation work throughout. `poolkeeper check` reads all of it.",
  example: { wrong: `# ... and so on, for more than ${SIZE}\nCpus = 4\n\n`, right: "Cpus = 4\n" },
  *check({ source, unread }) {
    if (!unread) return;
    const message =
      `Only the first ${SIZE} of this file are checked, outlined, folded and formatted. Hover, completion and ` +
      "evaluation work throughout. To check all of it, run poolkeeper check.";
    yield { source, span: unread, message };
  },
};
