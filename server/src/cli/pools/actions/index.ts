import type { Command } from "commander";
import type { Intent } from "../../../pools/actions/actions";
import { type NamedOffer, OFFERS } from "../../../pools/actions/offers";
import { dashed } from "../../../text/wording";
import { change, withChangeOptions } from "../change";
import { interruptible } from "../interruptible";
import { addDrainCommand } from "./drain";
import { declareInput } from "./inputs";
import { type SubjectFlags, SUBJECTS } from "./subjects";

export function addActionCommands(program: Command): void {
  addDrainCommand(program);
  for (const offer of OFFERS) {
    if (offer.summary !== undefined) define(program.command(dashed(offer.name)).description(offer.summary), offer);
  }
}

function define(command: Command, { name, subject, inputs }: NamedOffer): void {
  const syntax = SUBJECTS[subject.kind];
  const values = Object.entries(inputs).map(([key, input]) => [key, declareInput(command, key, input)] as const);
  withChangeOptions(syntax.declare(command))
    .helpGroup(syntax.heading)
    .action(() => {
      const flags = command.opts<SubjectFlags>();
      const { targets, options } = syntax.read(command.processedArgs.at(-1) as string[], flags);
      const asked = Object.fromEntries(values.map(([key, value]) => [key, value()]));
      // `Offer` holds each input to the type of its option.
      const intent = { action: name, options: { ...options, ...asked } } as Intent;
      return interruptible((signal) => change(intent, targets, flags, signal));
    });
}
