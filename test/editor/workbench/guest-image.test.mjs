import assert from "node:assert/strict";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { after, before, it } from "mocha";
import { startSilentMirror } from "../../lab/silent-mirror.mjs";
import { waitFor } from "../../lab/wait.mjs";
import { ensureImageBuilder } from "../../setup/guest-image.mjs";
import { orSkip } from "../../setup/or-skip.mjs";
import { describeWorkbench } from "./suite.mjs";

const settings = {
  // The terminal's text is in the page only without the GPU.
  "terminal.integrated.gpuAcceleration": "off",
  // An editor with no lab has none of the machine's programs on its PATH.
  "terminal.integrated.env.linux": { PATH: "/usr/sbin:/usr/bin:/sbin:/bin" },
};

describeWorkbench("A guest's image", { settings, files: { "out/notes.txt": "" } }, (shared) => {
  const terminal = (text) => shared.ui.page.locator(".xterm-rows", { hasText: text });
  let mirror;
  before(async function () {
    await orSkip(this, ensureImageBuilder());
    mirror = await startSilentMirror();
  });
  after(() => mirror?.stop());

  it("is built in a terminal, which shows the stage", async () => {
    const { ui } = shared;
    await ui.runCommand("Poolkeeper: Build Guest Image");
    await ui.type("size of the guest's disk", "large");
    await ui.inputBox("Give a size such as 4G").waitFor();
    await ui.enter("Build Guest Image", "6G");
    await ui.enter("More Debian packages", "git, make");
    await ui.enter("A Debian mirror", mirror.address);
    await ui.choice("With cloud-init").waitFor();
    await ui.screenshotInBothThemes("guest image question");
    await ui.pick("Without cloud-init");
    await waitFor("the name", async () => (await ui.field("File for the Image").inputValue()).endsWith("guest.qcow2"));
    await ui.type("File for the Image", join(ui.sandbox.folder, "out/guest.qcow2"));
    // The dialog drops a key or a click that comes while it is still listing the folder.
    const button = ui.inputBox("File for the Image").getByRole("button", { name: /^(OK|Build)$/ });
    await waitFor("the dialog to close", async () => {
      await button.click({ timeout: 2000 }).catch(() => undefined);
      return button.isHidden();
    });
    await terminal("[1/5] Installing Debian's base system").waitFor();
    await mirror.asked;
  });

  it("is cancelled by Ctrl-C, which leaves nothing", async () => {
    const { ui } = shared;
    await ui.page.keyboard.press("Control+C");
    await terminal(/Cancelled\..*Press Enter/).waitFor();
    await ui.screenshotInBothThemes("guest image cancelled");
    assert.deepEqual(await readdir(join(ui.sandbox.folder, "out")), ["notes.txt"]);
  });
});
