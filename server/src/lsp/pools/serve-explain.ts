import type { Service } from "./service";

export function serveExplain(service: Service): void {
  void service;
}
