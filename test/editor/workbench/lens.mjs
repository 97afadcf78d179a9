/** The link of a code lens in any open editor. */
export function lens({ page }, text) {
  return page.locator(".codelens-decoration a:visible", { hasText: text }).first();
}

/** The first lens waits for the extension and its server to start, which on a busy machine is longer than a step. */
export async function loadPoolFromLens(ui) {
  const timeout = 180_000;
  await lens(ui, "Load a pool to see").click({ timeout });
  await lens(ui, /read .* reload/).waitFor({ timeout });
}
