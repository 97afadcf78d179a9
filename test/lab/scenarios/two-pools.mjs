const daemons = ["collector", "negotiator", "schedd", "startd"];

/** Two machines, each a whole pool. One takes ssh logins. */
export default {
  hosts: {
    node1: { daemons },
    far: { daemons, sshd: true },
  },
  jobs: [
    { host: "node1", owner: "alice", state: "running", count: 2, submit: { batch_name: "simulation" } },
    { host: "node1", owner: "bob", state: "held", count: 1, submit: { batch_name: "awaiting-input", hold: true } },
    { host: "far", owner: "bob", state: "running", count: 1, submit: { batch_name: "analysis" } },
    {
      host: "far",
      owner: "alice",
      state: "idle",
      count: 2,
      submit: { batch_name: "large-memory", request_memory: "64 GB" },
    },
  ],
};
