import type { Service } from "./service";

export function serveDrift(service: Service): void {
  void service;
}
