import { it } from "mocha";
import { waitFor } from "../../lab/wait.mjs";
import { childrenOf } from "../../support/footprint.mjs";
import { describeWorkbench } from "./suite.mjs";

describeWorkbench("Killed during a refresh", { scenario: "pool" }, (shared) => {
  /** A stopped collector holds the refresh open. The pool gets a new name, which only fresh rows can have. */
  async function killDuringRefresh(victim, name) {
    const { ui, lab } = shared;
    const [server] = await ui.serverProcesses();
    const [service] = childrenOf(server);
    await lab.signal("collector", "SIGSTOP");
    try {
      await ui.writePools({ name: "stalled" });
      await ui.clickAction(ui.view("Slots"), "Refresh");
      await ui.row("Pools", /^stalled/).waitFor();
      await waitFor("a query", () => childrenOf(service).length > 0);
      await ui.writePools({ name });
      process.kill({ server, service }[victim], "SIGKILL");
    } finally {
      await lab.signal("collector", "SIGCONT");
    }
  }

  async function viewsShow(name) {
    const { ui } = shared;
    await ui.row("Pools", new RegExp(`^${name}`)).waitFor();
    await ui.row("Slots", `${name}, 1 machine`).waitFor();
    await ui.row("Queues", `${name}, 1 schedd`).waitFor();
    await ui.row("Queues", /3 running, 2 idle, 2 held/).waitFor();
  }

  it("the server starts again by itself, and the views come back", async () => {
    await shared.ui.openSidebar();
    await viewsShow("local");
    await killDuringRefresh("server", "second");
    await viewsShow("second");
  });

  it("the views say that the pool service has ended, and come back with Refresh", async () => {
    const { ui } = shared;
    await killDuringRefresh("service", "third");
    await ui.row("Slots", /has ended \(SIGKILL\)\. Refresh/).waitFor();
    await ui.clickAction(ui.view("Slots"), "Refresh");
    await viewsShow("third");
  });
});
