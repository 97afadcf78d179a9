import type { Editing } from "./editing";

export function servePoolNames(editing: Editing): void {
  void editing;
}
