import {
  type QuickInput,
  QuickInputButtons,
  type QuickPick,
  type QuickPickItem,
  QuickPickItemKind,
  ThemeIcon,
  window,
} from "vscode";
import { literal } from "../literal";

/** The buttons of a title bar, by what choosing them gives. */
const BUTTONS = {
  back: QuickInputButtons.Back,
  answers: { iconPath: new ThemeIcon("checklist"), tooltip: "All Answers" },
};

export type Button = keyof typeof BUTTONS;

export interface Frame<Shown extends Button = Button> {
  readonly title: string;
  readonly buttons: readonly Shown[];
}

/** Shows it until `listen` finishes it, a button is pressed, or the user leaves. */
export function showInput<Result, Shown extends Button>(
  input: QuickInput & Pick<QuickPick<QuickPickItem>, "buttons" | "onDidTriggerButton">,
  { title, buttons }: Frame<Shown>,
  listen: (finish: (result: Result) => void) => void,
): Promise<Result | Shown | undefined> {
  Object.assign(input, { title, ignoreFocusOut: true, buttons: buttons.map((name) => BUTTONS[name]) });
  return new Promise<Result | Shown | undefined>((resolve) => {
    listen(resolve);
    input.onDidTriggerButton((pressed) => resolve(buttons.find((name) => BUTTONS[name] === pressed)));
    input.onDidHide(() => resolve(undefined));
    input.show();
  }).finally(() => input.dispose());
}

export interface Item<Value> extends QuickPickItem {
  /** An item without one cannot be chosen. */
  readonly value?: Value;
}

interface List<Value, Shown extends Button> extends Frame<Shown> {
  readonly placeholder: string;
  readonly active?: Value;
  readonly onActive?: (value: Value) => void;
}

export function choose<Value, Shown extends Button>(
  items: readonly Item<Value>[],
  { placeholder, active, onActive, ...frame }: List<Value, Shown>,
) {
  const picker = window.createQuickPick<Item<Value>>();
  Object.assign(picker, { items, placeholder, matchOnDescription: true });
  if (active !== undefined) picker.activeItems = items.filter(({ value }) => value === active);
  return showInput<Value, Shown>(picker, frame, (finish) => {
    picker.onDidChangeActive(([item]) => item?.value !== undefined && onActive?.(item.value));
    picker.onDidAccept(() => {
      const value = picker.selectedItems[0]?.value;
      if (value !== undefined) finish(value);
    });
  });
}

export const heading = (label: string) => ({ label, kind: QuickPickItemKind.Separator });

/** A row does not wrap. */
const ROW = /\S.{0,84}(?=\s|$)|\S+/g;

export function noteRows(text: string) {
  return (text.match(ROW) ?? []).map((row) => ({ label: "", description: literal(row), alwaysShow: true }));
}
