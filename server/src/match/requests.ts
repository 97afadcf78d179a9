/** A job's resource requests, in the terms of a submit file. */

interface Request {
  readonly command: string;
  /** The attribute's unit, for a size. */
  readonly kibibytes?: bigint;
}

const REQUESTS = new Map<string, Request>([
  ["requestcpus", { command: "request_cpus" }],
  ["requestgpus", { command: "request_gpus" }],
  ["requestmemory", { command: "request_memory", kibibytes: 1024n }],
  ["requestdisk", { command: "request_disk", kibibytes: 1n }],
]);

const UNITS = [
  ["GB", 1024n * 1024n],
  ["MB", 1024n],
  ["KB", 1n],
] as const;
/** Rounding to a unit must not give away more than a tenth. */
const FEWEST_UNITS = 10n;

/** The largest round request that is at most `limit`. Nothing, if there is no room for one. */
export function roundRequestDown<Limit>(attribute: string, limit: Limit): Limit | bigint | undefined {
  const request = REQUESTS.get(attribute.toLowerCase());
  if (!request || typeof limit !== "bigint") return limit;
  if (limit <= 0n) return undefined;
  const { kibibytes } = request;
  if (!kibibytes) return limit;
  const unit = UNITS.find(([, size]) => size >= kibibytes && limit * kibibytes >= FEWEST_UNITS * size)?.[1];
  return unit ? limit - (limit % (unit / kibibytes)) : limit;
}

/** Such as "request_memory of 62 GB". Nothing, if the attribute is no request. */
export function describeRequest(attribute: string, amount: bigint): string | undefined {
  const request = REQUESTS.get(attribute.toLowerCase());
  if (!request?.kibibytes) return request && `${request.command} of ${amount}`;
  const total = amount * request.kibibytes;
  const [name, size] = UNITS.find(([, unit]) => total % unit === 0n) ?? UNITS[2];
  return `${request.command} of ${total / size} ${name}`;
}
