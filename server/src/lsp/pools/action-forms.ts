/** An action's offer, as the editor asks it. */
import { ACTIONS } from "../../pools/actions/actions";
import { type NamedOffer, OFFERS } from "../../pools/actions/offers";
import { UserError } from "../../text/errors";
import type { ActionForm, ActionId, ActionQuestion, Remark } from "../protocol";

export function formOf(action: ActionId): ActionForm {
  const { subject, title, purpose, button, inputs } = offerOf(action);
  const questions = Object.entries(inputs).flatMap(([key, input]): ActionQuestion[] => {
    if ("choices" in input) return [{ key, prompt: input.prompt, choices: input.choices }];
    return input.prompt === undefined ? [] : [{ key, prompt: input.prompt, example: input.example }];
  });
  const noun = subject.kind === "daemon" && subject.onlyMasters ? "master" : ACTIONS[action].noun;
  return { title, noun, purpose, button, questions };
}

export async function readAnswer(
  action: ActionId,
  key: string,
  text: string,
): Promise<{ value?: unknown; remark?: Remark }> {
  const input = offerOf(action).inputs[key];
  if (!input || "choices" in input) throw new Error(`Nothing is typed for "${key}" of ${action}.`);
  if (input.optional && text === "") return {};
  try {
    return { value: input.read(text), remark: await input.remark?.(text) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { remark: { severity: "error", message: error.message } };
  }
}

function offerOf(action: ActionId): NamedOffer {
  const offer = OFFERS.find(({ name }) => name === action);
  if (!offer) throw new Error(`The action ${action} has no form.`);
  return offer;
}
