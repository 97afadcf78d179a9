/** The link of a code lens in any open editor. */
export function lens({ page }, text) {
  return page.locator(".codelens-decoration a:visible", { hasText: text }).first();
}
