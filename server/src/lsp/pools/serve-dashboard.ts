import type { Service } from "./service";

export function serveDashboard(service: Service): void {
  void service;
}
