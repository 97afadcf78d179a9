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

    before(async function () {
      if (start) shared.lab = await orSkip(this, start());
      shared.ui = await orSkip(this, openWorkbench({ ...options, lab: shared.lab }));
    });
    stopAtFirstFailure();
    afterEach(function () {
      if (this.currentTest.isPending()) return undefined;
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

/** A step starts where the last one ended. Mocha's `bail` would also drop the suite, unreported, after another's failure. */
export function stopAtFirstFailure() {
  let failed = false;
  beforeEach(function () {
    if (failed) this.skip();
  });
  afterEach(function () {
    failed ||= this.currentTest.isFailed();
  });
}
