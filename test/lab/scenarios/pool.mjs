/** One machine that is a whole pool. Its jobs leave one of its four cores free. */
export default {
  hosts: {
    node1: { daemons: ["collector", "negotiator", "schedd", "startd"] },
  },
  jobs: [
    { owner: "alice", state: "running", count: 2, submit: { batch_name: "simulation" } },
    { owner: "bob", state: "running", count: 1, submit: { batch_name: "analysis" } },
    { owner: "alice", state: "idle", count: 2, submit: { batch_name: "large-memory", request_memory: "64 GB" } },
    { owner: "bob", state: "held", count: 2, submit: { batch_name: "awaiting-input", hold: true } },
  ],
};
