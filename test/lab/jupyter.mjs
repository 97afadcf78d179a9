/** A real Jupyter server as a job. A lab's hosts have no route out, so nothing else can reach it. */
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { output } from "../setup/command.mjs";
import { ensureJupyter } from "../setup/jupyter.mjs";

const FETCH = `
const [url, token] = process.argv.slice(1);
fetch(url, { headers: { Authorization: "token " + token } })
  .then(async (reply) => console.log(JSON.stringify({ status: reply.status, body: await reply.json() })));
`;

/** Hosts see nothing of the cache. Gives `serverAt(port)`, which makes a server's submit file and its client. */
export async function addJupyter(lab) {
  const [cached, prefix] = [await ensureJupyter(), join(lab.shared, "jupyter")];
  // Links cannot cross file systems.
  await output("sh", ["-c", 'cp -al "$1" "$2" || { rm -rf "$2" && cp -a "$1" "$2"; }', "-", cached, prefix]);
  return (port, ...lines) => server(lab, prefix, port, lines);
}

function server(lab, prefix, port, lines) {
  const token = randomUUID();
  const submitText = [
    // Not bin/jupyter-server, whose first line names the cache.
    `executable = ${prefix}/bin/python`,
    `arguments = -B -m jupyter_server --ip=${lab.machine} --port=${port} --ServerApp.port_retries=0`,
    `environment = "HOME=. JUPYTER_TOKEN=${token}"`,
    ...["transfer_executable = false", "should_transfer_files = yes", "request_memory = 512 MB", "request_disk = 1 MB"],
    ...lines,
    "queue\n",
  ].join("\n");

  /** Undefined while nothing listens. */
  async function get(path) {
    const { status, stdout } = await lab.run("node", ["-e", FETCH, `http://${lab.machine}:${port}${path}`, token]);
    return status === 0 ? JSON.parse(stdout) : undefined;
  }
  return { submitText, get };
}
