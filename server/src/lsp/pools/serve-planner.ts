import type { Service } from "./service";

export function servePlanner(service: Service): void {
  void service;
}
