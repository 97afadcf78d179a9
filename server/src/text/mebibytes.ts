const UNITS = new Map(Object.entries({ "": 1, m: 1, g: 1024, t: 1024 ** 2 }));

/** As `request_memory` is written. Undefined if it is no size. */
export function parseMebibytes(text: string): number | undefined {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?(?:([mgt])(?:i?b)?)?$/.exec(text.toLowerCase()) ?? [];
  return amount === undefined ? undefined : Math.ceil(Number(amount) * (UNITS.get(unit) ?? 1));
}
