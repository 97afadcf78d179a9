/** The diagram's text. It says all that the wires show, so a screen reader misses nothing. */
import type { DashboardLink, DiagramLink, DiagramPool } from "../../../../server/src/lsp/protocol";
import { element } from "./dom";
import type { Follow } from "./panels";

export type Verify = (link: string) => void;

type Health = (DiagramPool | DiagramLink)["health"];

const SIGNS: Record<Health, string> = {
  loading: "…",
  answering: "✓",
  working: "✓",
  stale: "!",
  warning: "!",
  "cut-off": "✕",
  broken: "✕",
  unknown: "?",
};

export function drawPool(pool: DiagramPool, follow: Follow): HTMLElement {
  const { name, health, role, share, use, jobs, cause } = pool;
  function leadingTo(link: DashboardLink, className: string, text: string): HTMLElement {
    const button = element("button", className, text);
    button.dataset.key = `${link.view} ${name}`;
    button.title = `Show the ${link.view} of ${name}`;
    return button;
  }
  const queues = jobs === undefined ? undefined : leadingTo(pool.queues, "jobs", jobs);
  // The text beside it says the same.
  const bar = share !== undefined && Object.assign(element("progress"), { value: share, ariaHidden: "true" });
  const box = element(
    "div",
    `pool ${health}`,
    element("div", "title", element("h3", "", leadingTo(pool.slots, "", name)), " ", drawStatus(pool)),
    role !== undefined && element("p", "summary", role),
    use !== undefined && element("p", "use", bar, use),
    queues,
    cause !== undefined && element("p", "cause", cause),
  );
  onClick(box, (target) => follow(target === queues ? pool.queues : pool.slots));
  return box;
}

export function drawLink(link: DiagramLink, verify: Verify): HTMLElement {
  const { name, from, to, kind, health, status, jobs, troubles } = link;
  const button = element("button", "", `${kind} to ${to}`);
  button.dataset.key = `link ${name}`;
  button.title = `Verify ${name}`;
  button.ariaLabel = [`${kind} to ${to}`, `from ${from}`, status, jobs].filter(Boolean).join(", ");
  const box = element(
    "li",
    `link ${health}`,
    element("div", "title", button, " ", jobs !== undefined && element("span", "jobs", jobs), " ", drawStatus(link)),
    ...troubles.flatMap(({ cause, cure }) => [
      element("p", "cause", cause),
      cure !== undefined && element("p", "cause", element("strong", "", "Cure: "), cure),
    ]),
  );
  onClick(box, () => verify(name));
  return box;
}

function drawStatus({ health, status }: DiagramPool | DiagramLink): HTMLElement {
  return element(
    "span",
    "status",
    Object.assign(element("span", "sign", SIGNS[health]), { ariaHidden: "true" }),
    status,
  );
}

/** Enter on a button is a click too, and rises to its box. One that ends the selecting of a cure is not meant so. */
function onClick(box: HTMLElement, act: (target: EventTarget | null) => void): void {
  box.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement || getSelection()?.isCollapsed !== false) act(target);
  });
}
