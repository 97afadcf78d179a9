import type { Evidence } from "../action";

export const changed = (observation: string): Evidence => ({ verdict: "changed", observation });
export const unchanged = (observation: string): Evidence => ({ verdict: "unchanged", observation });
export const unsure = (observation: string): Evidence => ({ verdict: "unsure", observation });
