// Standard input is a pipe from the lab's owner. The kernel closes it when the owner ends, even by SIGKILL.
import { text } from "node:stream/consumers";
import { tearDown } from "./teardown.mjs";

await text(process.stdin);
await tearDown(process.argv[2]);
