import { Connection, type ConnectionOptions } from "./connection";

/** A connection for each host. They outlast a reading of the settings, and pools on one host share one. */
export class Logins {
  private readonly connections = new Map<string, Connection>();

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly options: ConnectionOptions = {},
  ) {}

  to(host: string): Connection {
    const connection = this.connections.get(host) ?? new Connection(host, this.env, this.options);
    this.connections.set(host, connection);
    return connection;
  }

  forgetFailures(): void {
    for (const connection of this.connections.values()) connection.forgetFailures();
  }
}
