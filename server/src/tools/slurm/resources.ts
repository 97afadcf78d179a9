interface Resource {
  /** With its type, if it has one: `gpu:a100`. */
  readonly name: string;
  readonly amount: number;
}

/** Reads lists such as `gres:gpu:2` (22.05), `cpu=2,gres/gpu:a100=1` (24.11), `gpu:2(IDX:0-1)` and `matlab:2`. */
export function resourcesIn(list: string): Resource[] {
  if (list === "") return [];
  return (list.replace(/\([^)]*\)/g, "").match(/[^,;]+/g) ?? []).map((entry) => {
    const [, name = "", digits = "1"] = /^(?:gres[:/])?(.*?)(?:[:=*](\d+)[KMGT]?)?$/s.exec(entry) ?? [];
    return { name, amount: Number(digits) };
  });
}

/** Of any type. */
export function gpusIn(list: string): number {
  return resourcesIn(list).reduce((sum, { name, amount }) => (/^gpu(:|$)/.test(name) ? sum + amount : sum), 0);
}
