import type { Service } from "./service";

export function serveLenses(service: Service): void {
  void service;
}
