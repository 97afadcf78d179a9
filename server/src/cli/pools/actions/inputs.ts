/** An action's inputs as arguments and options. Each function declares one, and returns the way to its value. */
import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import type { ChosenInput, Input, TypedInput } from "../../../pools/actions/offer";
import { UserError } from "../../../text/errors";
import { dashed } from "../../../text/wording";

export function declareInput(command: Command, key: string, input: Input): () => unknown {
  if ("choices" in input) return declareSwitches(command, input);
  return input.optional ? declareOption(command, key, input) : declareArgument(command, key, input);
}

function declareSwitches(command: Command, { choices }: ChosenInput<unknown>) {
  const switches = choices.flatMap(({ flag, description, value }) =>
    flag === undefined
      ? []
      : {
          option: new Option(
            `--${flag}`,
            description.replace(/^./, (first) => first.toLowerCase()),
          ),
          value,
        },
  );
  const names = switches.map(({ option }) => option.attributeName());
  for (const { option } of switches) {
    command.addOption(option.conflicts(names.filter((name) => name !== option.attributeName())));
  }
  const byDefault = choices.find(({ flag }) => flag === undefined);
  return () => (switches.find(({ option }) => command.getOptionValue(option.attributeName())) ?? byDefault)?.value;
}

function declareOption(command: Command, key: string, input: TypedInput<unknown>) {
  command.option(`--${dashed(key)} <text>`, input.help, parserOf(input));
  return (): unknown => command.getOptionValue(key);
}

function declareArgument(command: Command, key: string, input: TypedInput<unknown>) {
  const place = command.registeredArguments.length;
  command.addArgument(new Argument(`<${dashed(key)}>`, input.help).argParser(parserOf(input)));
  return (): unknown => command.processedArgs[place];
}

function parserOf({ read }: TypedInput<unknown>) {
  return (text: string) => {
    try {
      return read(text);
    } catch (error) {
      throw error instanceof UserError ? new InvalidArgumentError(error.message) : error;
    }
  };
}
