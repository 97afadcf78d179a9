import { findFunction } from "../../catalog/functions";
import { hasUnknown } from "../../macro/unknown";
import type { ExpressionRule } from "./rule";

export const argumentCount: ExpressionRule = {
  code: "argument-count",
  severity: "warning",
  title: "A call with too few or too many arguments",
  explanation: "Such a call parses, and gives error whenever it is evaluated.",
  example: { wrong: "ifThenElse(Cpus > 1, true)", right: "ifThenElse(Cpus > 1, true, false)" },
  *check({ nodes }) {
    for (const node of nodes) {
      if (node.kind !== "call") continue;
      const facts = findFunction(node.name.text);
      const count = node.args.length;
      if (!facts || (count >= facts.fewestArguments && count <= facts.mostArguments)) continue;
      // An unknown macro may hold several arguments.
      const mayBeMore = node.args.some((arg) => arg.kind === "reference" && hasUnknown(arg.name.text));
      if (mayBeMore && count < facts.fewestArguments) continue;
      const signature = `${facts.name}(${facts.parameters.join(", ")})`;
      const given = count === 1 ? "1 argument" : `${count} arguments`;
      yield { span: node.name, message: `This call has ${given}, so it gives error. The function is ${signature}.` };
    }
  },
};
