import type { Editing } from "./editing";

export function serveLensRequests(editing: Editing): void {
  void editing;
}

export const LENS_CAPABILITIES = {};
