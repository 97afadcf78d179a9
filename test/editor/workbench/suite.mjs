import { after, afterEach, before, beforeEach, describe } from "mocha";
import { startLab } from "../../lab/index.mjs";
import { orSkip } from "../../setup/or-skip.mjs";
import { openWorkbench } from "./workbench.mjs";

/**
 * Like `describe`, for steps that share one editor, and one lab if `scenario` names it or `start` starts it. `define` is given an object that
 * holds `ui` and `lab` by the time a test runs. Each test leaves a screenshot, and the last one a dark one too.
 */
export function describeWorkbench(
  title,
  { scenario, start = scenario && (() => startLab(scenario)), ...options },
  define,
) {
  describe(title, () => {
    const shared = {};
    let failed = false;

    before(async function () {
      if (start) shared.lab = await orSkip(this, start());
      shared.ui = await orSkip(this, openWorkbench({ ...options, lab: shared.lab }));
    });
    beforeEach(function () {
      // A step starts where the last one ended.
      if (failed) this.skip();
    });
    afterEach(function () {
      if (failed) return undefined;
      failed = this.currentTest.isFailed();
      return shared.ui?.screenshot(this.currentTest.fullTitle());
    });
    after(async () => {
      try {
        await shared.ui?.useTheme("dark");
        await shared.ui?.screenshot(`${title} dark`);
      } finally {
        await shared.ui?.close();
        await shared.lab?.stop();
      }
    });

    define(shared);
  });
}
