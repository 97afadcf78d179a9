import * as z from "zod";
import { decodeUtf8 } from "../text/bytes";
import type { ToolCall } from "./call";
import { firstWords, ToolError } from "./tool-error";

const OLDEST_NODE = 20;

/** The variables by which tools are found and find their configuration. No other leaves the host. */
const WANTED = /^(PATH|XDG_(CONFIG|DATA|STATE)_HOME|_CONDOR_SEC_\w+_DIRECTORY|[A-Z]+_(CONF|CONFIG|CONF_SERVER))$/;

// In a syntax that a Node of any age reads, so that an old one can be named.
const SCRIPT = `var os = require("os"), env = {};
for (var name in process.env) if (${String(WANTED)}.test(name)) env[name] = process.env[name];
console.log(JSON.stringify({ version: process.versions.node, user: os.userInfo().username, home: os.homedir(), env: env }));`;

const factsSchema = z.object({
  version: z.string(),
  user: z.string(),
  home: z.string(),
  env: z.record(z.string(), z.string()),
});

export type NodeHost = z.infer<typeof factsSchema>;

/** What `node` finds on the host where the tools run. It rejects if there is none that could run Poolkeeper. */
export function nodeHost(host: string, node: string): ToolCall<NodeHost> {
  const unfit = (cause: string) =>
    new ToolError("missing-tool", `${cause} Install Node ${OLDEST_NODE} or later there, or give its path with --node.`);
  return {
    program: "env",
    args: ["--", node, "-e", SCRIPT],
    effect: "reads",
    peer: host,
    parse(output) {
      const facts = readFacts(decodeUtf8(output));
      if (!facts) throw unfit(`${node} on ${host} does not answer as Node does.`);
      if (Number.parseInt(facts.version) < OLDEST_NODE) throw unfit(`${node} on ${host} is Node ${facts.version}.`);
      return facts;
    },
    parseFailure({ stderr }) {
      throw unfit(`${node} cannot be run on ${host} (${firstWords(stderr)}).`);
    },
  };
}

function readFacts(text: string): NodeHost | undefined {
  try {
    return factsSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
