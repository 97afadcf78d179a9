/** The values in Slurm's JSON, whose forms differ from release to release. */

export type Fields = Readonly<Record<string, unknown>>;

export const isFields = (value: unknown): value is Fields => typeof value === "object" && value !== null;

export const text = (value: unknown): string => (typeof value === "string" ? value : "");

/** Undefined if it is unset or infinite. 22.05 writes a number or null, and 24.11 `{set, infinite, number}`. */
export function amount(value: unknown): number | undefined {
  if (isFields(value)) return value.set === true && value.infinite !== true ? amount(value.number) : undefined;
  return typeof value === "number" ? value : undefined;
}

/** For the fields in which 0 also means "not given". */
export function positive(value: unknown): number | undefined {
  const number = amount(value);
  return number === 0 ? undefined : number;
}

/** 22.05 writes a string or null, and 24.11 an array. */
export function words(value: unknown): string[] {
  return (Array.isArray(value) ? value.map(text) : text(value).split(",")).filter((word) => word !== "");
}
