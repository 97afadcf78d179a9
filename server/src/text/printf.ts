/** Reals as C's `printf` writes them, since HTCondor's results show its digits. */

/** `%.Ne` */
export function exponential(value: number, decimals: number): string {
  // C rounds an exact half to the even digit, and JavaScript away from zero.
  const half = /^(.*[02468])50{30}(e.*)$/.exec(value.toExponential(decimals + 31));
  return (half?.slice(1).join("") ?? value.toExponential(decimals)).replace(/e([+-])(\d)$/, "e$10$2");
}

/** `%.Nf` */
export function fixed(value: number, decimals: number): string {
  if (Math.abs(value) >= 1e21) return BigInt(value).toString() + (0).toFixed(decimals).slice(1);
  const half = /^(.*[02468])\.?50{30}$/.exec(value.toFixed(Math.min(100, decimals + 31)));
  return half?.[1] ?? value.toFixed(decimals);
}

/** `%.Ng` */
export function general(value: number, digits: number): string {
  const [mantissa = "", exponent = ""] = exponential(value, digits - 1).split("e");
  const power = Number(exponent);
  if (power < -4 || power >= digits) return `${withoutTrailingZeros(mantissa)}e${exponent}`;
  return withoutTrailingZeros(fixed(value, digits - 1 - power));
}

function withoutTrailingZeros(digits: string): string {
  return digits.includes(".") ? digits.replace(/\.?0*$/, "") : digits;
}

export function padded(value: number, width = 2): string {
  return String(value).padStart(width, "0");
}
