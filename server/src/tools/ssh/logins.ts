import { Turns } from "../turns";
import { Connection, type ConnectionOptions } from "./connection";
import type { Ask } from "./prompts";

/** A connection for each host. They outlast a reading of the settings, and pools on one host share one. */
export class Logins {
  private readonly connections = new Map<string, Connection>();
  private readonly options: ConnectionOptions;

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    { ask, shared }: ConnectionOptions = {},
  ) {
    this.options = { ask: ask && oneAtATime(ask), shared };
  }

  to(host: string): Connection {
    const connection = this.connections.get(host) ?? new Connection(host, this.env, this.options);
    this.connections.set(host, connection);
    return connection;
  }

  forgetFailures(): void {
    for (const connection of this.connections.values()) connection.forgetFailures();
  }
}

/** Two hosts' prompts at once would send one's password to the other. */
function oneAtATime(ask: Ask): Ask {
  const turns = new Turns();
  return (question, signal) => turns.run(() => ask(question, signal), signal);
}
