import { jobWith } from "../example";
import { aboutName, type SubmitRule } from "../subject";

export const afterLastQueue: SubmitRule = {
  code: "after-last-queue",
  severity: "warning",
  title: "A setting after the last queue statement",
  explanation: "`queue` submits jobs with the settings above it. What follows the last one reaches no job.",
  example: { wrong: `${jobWith()}request_cpus = 4\n`, right: jobWith("request_cpus = 4") },
  *check({ lines, description }) {
    const place = description.queues.at(-1)?.place;
    if (place?.source !== description.source) return;
    for (const line of lines) {
      const origin = line.setting.place;
      if (origin.source !== place.source || origin.start < place.end) continue;
      yield aboutName(line, {
        message: `${line.setting.name} is set after the last queue statement, so no job gets it. Move it above that.`,
        related: [{ place, message: "The last queue statement" }],
      });
    }
  },
};
