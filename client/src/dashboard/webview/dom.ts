import type { DashboardPanel } from "../../../../server/src/lsp/protocol";

type Child = Node | string | false | undefined;

/** Strings become text nodes. Nothing on the page is ever parsed as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: readonly Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className !== "") made.className = className;
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function badge(mark: DashboardPanel["mark"]): HTMLElement | undefined {
  return mark && element("span", `badge ${mark}`, mark);
}

/** Replaces what is in `parent`, and gives the focus to the new control that has the old one's key. */
export function refill(parent: HTMLElement, children: readonly Node[]): void {
  const focused = document.activeElement;
  const key = focused instanceof HTMLElement && parent.contains(focused) ? focused.dataset.key : undefined;
  parent.replaceChildren(...children);
  // A page that is not in use must not take the focus from the sidebar.
  if (key === undefined || !document.hasFocus()) return;
  [...parent.querySelectorAll("button")].find(({ dataset }) => dataset.key === key)?.focus({ preventScroll: true });
}
