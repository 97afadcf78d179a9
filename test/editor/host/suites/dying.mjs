import { it } from "mocha";

it("takes the extension host with it", () => process.kill(process.pid, "SIGKILL"));
