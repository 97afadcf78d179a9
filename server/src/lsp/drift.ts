import type { Editing } from "./editing";

export function serveDriftRequests(editing: Editing): void {
  void editing;
}
