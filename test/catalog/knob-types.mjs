// A knob's type is whatever its readers make of it. The table's `type=` alone binds nobody.

const ENFORCING = { boolean: "boolean", integer: "integer", longlong: "integer", double: "real" };
const LENIENT = { boolean_crufty: "boolean", true: "boolean", false: "boolean", with_full_path: "path" };
const DECLARED = { bool: "boolean", int: "integer", long: "integer", double: "real", path: "path" };

const toNumber = (text = "") => (/^-?[\d.]+(?:e-?\d+)?$/.test(text.trim()) ? Number(text) : undefined);
const typeOf = ({ reader }) =>
  ENFORCING[reader] ?? LENIENT[reader] ?? (reader.startsWith("and_insert") ? "list" : "string");

function rangeOfCall({ rest }) {
  const args = rest
    .replace(/\((?:[^()]|\([^()]*\))*\)/g, "()")
    .split(",")
    .map((text) => text.trim());
  // There are two forms: (name, default, min, max) and (name, result, useDefault, default, checkRange, min, max).
  if (!/^(?:true|false)$/.test(args[2] ?? "")) return args.slice(2, 4).map(toNumber);
  return args[4] === "true" ? args.slice(5, 7).map(toNumber) : [];
}

/** The table's range replaces the caller's, even where the table has none. Of the callers', the widest counts. */
function rangeOf(calls, parameter) {
  if (["int", "long", "double"].includes(parameter?.type)) {
    return parameter.default ? (parameter.range ?? "").split(",").map(toNumber) : [];
  }
  const ranges = calls.map(rangeOfCall);
  return [Math.min, Math.max].map((widest, end) => {
    const bounds = ranges.map((range) => range[end]);
    return bounds.includes(undefined) ? undefined : widest(...bounds);
  });
}

/** From the calls that read a knob in one release, and its entry in that release's table. */
export function typeFacts(allCalls, parameter) {
  const calls = allCalls.filter(({ reader }) => !/^(?:defined|untyped)/.test(reader));
  const declared = DECLARED[parameter?.type];
  if (calls.length === 0) return { type: declared };

  const [type, ...others] = new Set(calls.map(typeOf));
  if (type === "string" || others.length > 0) return { type: declared === "path" ? declared : undefined };
  // A timeout that is read as a boolean by mistake: any number passes, and a number is what admins will write.
  if (type === "boolean" && toNumber(parameter?.default) > 1) return { type: "integer" };
  if (!calls.every(({ reader }) => reader in ENFORCING)) return { type };

  const [min, max] = type === "boolean" ? [] : rangeOf(calls, parameter);
  return { type, min, max, enforced: min === undefined && max === undefined ? "type" : "range" };
}
